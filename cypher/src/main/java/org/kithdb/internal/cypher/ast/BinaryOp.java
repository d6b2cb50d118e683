package org.kithdb.internal.cypher.ast;

/** The operators of two operands. */
public enum BinaryOp {
  OR("OR"),
  XOR("XOR"),
  AND("AND"),
  EQUAL("="),
  NOT_EQUAL("<>"),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  IN("IN"),
  STARTS_WITH("STARTS WITH"),
  ENDS_WITH("ENDS WITH"),
  CONTAINS("CONTAINS"),
  MATCHES("=~"),
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  MODULO("%"),
  POWER("^");

  public final String symbol;

  BinaryOp(String symbol) {
    this.symbol = symbol;
  }
}
