package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.Nullable;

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
  POWER("^"),
  CONCAT("||");

  public final String symbol;

  BinaryOp(String symbol) {
    this.symbol = symbol;
  }

  /** Whether it is {@code =}, {@code <>}, or {@code <} or its like. */
  public boolean compares() {
    return this == NOT_EQUAL || turned() != null;
  }

  /** What says the same with the operands swapped, for {@code =}, {@code <} and its like. */
  public @Nullable BinaryOp turned() {
    return switch (this) {
      case EQUAL -> EQUAL;
      case LESS -> GREATER;
      case AT_MOST -> AT_LEAST;
      case GREATER -> LESS;
      case AT_LEAST -> AT_MOST;
      default -> null;
    };
  }
}
