package org.kithdb.internal.cypher.apoc;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Comparisons;

/** Counts values, which are the same if DISTINCT finds them so, in the order of their arrival. */
public final class Bag {
  /** A value, and how often it came. */
  static final class Tally {
    final @Nullable Object item;
    long count;

    private Tally(@Nullable Object item) {
      this.item = item;
    }
  }

  private final Map<@Nullable Object, Tally> tallies = new LinkedHashMap<>();
  private final Budget budget;

  public Bag(List<?> items, Budget budget) {
    this.budget = budget;
    items.forEach(this::add);
  }

  /** Returns whether the value is new. */
  public boolean add(@Nullable Object item) {
    budget.tick();
    return ++tallies.computeIfAbsent(Comparisons.groupingKey(item), _ -> new Tally(item)).count
        == 1;
  }

  long count(@Nullable Object item) {
    budget.tick();
    Tally tally = tallies.get(Comparisons.groupingKey(item));
    return tally == null ? 0 : tally.count;
  }

  boolean has(@Nullable Object item) {
    return count(item) > 0;
  }

  /** How many values are different. */
  public int size() {
    return tallies.size();
  }

  /** How many values came just once. */
  public long singles() {
    return tallies().filter(tally -> tally.count == 1).count();
  }

  Stream<Tally> tallies() {
    return tallies.values().stream();
  }

  /** Each value once. */
  public Stream<@Nullable Object> distinct() {
    return tallies().<@Nullable Object>map(tally -> tally.item);
  }
}
