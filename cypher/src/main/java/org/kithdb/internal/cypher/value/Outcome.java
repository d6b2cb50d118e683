package org.kithdb.internal.cypher.value;

/** How one value stands to another under {@code <}. */
public enum Outcome {
  LESS,
  EQUAL,
  GREATER,
  /** One is NaN, so every comparison is false. */
  UNORDERED,
  /** One is null, or their types differ, so every comparison is null. */
  UNKNOWN;

  /** From the result of a comparator. */
  public static Outcome of(int sign) {
    return sign < 0 ? LESS : sign > 0 ? GREATER : EQUAL;
  }
}
