package org.kithdb.schema;

import java.util.List;

/**
 * Declares an {@code INT} property, on nodes or edges, that counts the matches each takes part in
 * and is kept up to date by every transaction. Later patterns may use it. A change that would take
 * it past 2,147,483,647 is refused with a {@link org.kithdb.error.LimitException}.
 *
 * {@snippet :
 * DerivedCount.of("sales", pattern, "shop")
 * }
 *
 * @param property the new property's name
 * @param terms what is added up; their variables all belong to one table
 */
public record DerivedCount(String property, List<Term> terms) implements Declaration {
  /**
   * One pattern's share of a count.
   *
   * @param pattern what to count
   * @param variable the node or edge that a match is counted on
   * @param weight what each match adds
   */
  public record Term(Pattern pattern, String variable, int weight) {}

  /** Copies the list. */
  public DerivedCount {
    terms = List.copyOf(terms);
  }

  /** Counts each match once, on the node or edge of {@code variable}. */
  public static DerivedCount of(String property, Pattern pattern, String variable) {
    return new DerivedCount(property, List.of(new Term(pattern, variable, 1)));
  }

  /** Adds {@code weight} for each match of another pattern. */
  public DerivedCount plus(Pattern pattern, String variable, int weight) {
    return new DerivedCount(property, Lists.with(terms, new Term(pattern, variable, weight)));
  }
}
