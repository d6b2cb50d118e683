package org.kithdb.internal.cypher.ast;

/** Which of the paths between two nodes a pattern matches. */
public enum Search {
  EVERY,
  ONE_SHORTEST,
  ALL_SHORTEST
}
