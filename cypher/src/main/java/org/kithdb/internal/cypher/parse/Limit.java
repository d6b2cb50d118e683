package org.kithdb.internal.cypher.parse;

import java.util.Locale;
import org.kithdb.error.LimitException;

/** The limits of a statement. Those of depth also protect the later stages, which recurse. */
enum Limit {
  CHARACTERS(4_000_000, "is longer than %,d characters. Pass large values as parameters."),
  TOKENS(1_000_000, "has more than %,d words and signs. Pass large values as parameters."),
  NESTING(200, "nests more than %,d levels deep. Name some of its parts with WITH."),
  OPERATORS(
      500, "applies more than %,d operators one upon another. Name some of its parts with WITH."),
  SUBQUERIES(32, "nests subqueries, patterns or FOREACH more than %,d deep."),
  /** The middle of {@code a < b < c} is in the tree twice, so each level doubles the tree. */
  CHAINED_COMPARISONS(3, "nests comparisons such as a < b < c more than %,d deep. Use AND.");

  private final int most;
  private final String complaint;

  Limit(int most, String complaint) {
    this.most = most;
    this.complaint = complaint;
  }

  void check(int amount) {
    if (amount > most) {
      throw new LimitException("The statement " + String.format(Locale.ROOT, complaint, most));
    }
  }
}
