package org.kithdb.internal.cypher.ast;

/** The operators of one operand. */
public enum UnaryOp {
  NOT,
  MINUS,
  PLUS,
  IS_NULL,
  IS_NOT_NULL
}
