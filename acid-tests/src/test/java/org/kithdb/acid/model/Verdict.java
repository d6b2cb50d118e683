package org.kithdb.acid.model;

/** What the database may do with a change, from the mildest to the strictest. */
enum Verdict {
  ACCEPT,
  /** It depends on what the model does not know, such as the pairs of labels that are declared. */
  EITHER,
  REFUSE;

  static Verdict refuseIf(boolean condition) {
    return condition ? REFUSE : ACCEPT;
  }

  static Verdict eitherIf(boolean condition) {
    return condition ? EITHER : ACCEPT;
  }

  Verdict and(Verdict other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
