package org.kithdb.internal.cypher.ast;

/** What is known of a value before the query runs. Every type includes null. */
public enum ValueType {
  ANY,
  NULL,
  BOOLEAN,
  INTEGER,
  FLOAT,
  NUMBER,
  STRING,
  LIST,
  MAP,
  NODE,
  EDGE,
  PATH,
  TEMPORAL
}
