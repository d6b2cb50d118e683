package org.kithdb.internal.cypher.value;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SizedList;

/** Builds one list, whose items count against the budget until it is done. */
public final class ListBuilder {
  private static final int MOST_IN_ADVANCE = 1024;
  private static final int LEAST_ITEM_BYTES = 32;

  private final Budget budget;
  private final SizedList list;

  public ListBuilder(Budget budget, int expected) {
    this.budget = budget;
    list = new SizedList(Math.min(expected, MOST_IN_ADVANCE));
  }

  public ListBuilder add(@Nullable Object item) {
    budget.tick();
    budget.hold(list.append(item, budget));
    return this;
  }

  public ListBuilder addAll(Collection<?> items) {
    if (items instanceof SizedList sized) {
      budget.tickFor(sized);
      budget.hold(sized.itemBytes());
      list.appendAll(sized);
      return this;
    }
    budget.require((long) LEAST_ITEM_BYTES * items.size());
    for (Object item : items) {
      add(item);
    }
    return this;
  }

  public List<@Nullable Object> build() {
    budget.release(list.itemBytes());
    return list;
  }

  /** The list of what a function makes of each item. */
  public static <T extends @Nullable Object> List<@Nullable Object> map(
      Collection<T> items, Function<? super T, @Nullable Object> function, Budget budget) {
    var mapped = new ListBuilder(budget, items.size());
    for (T item : items) {
      mapped.add(function.apply(item));
    }
    return mapped.build();
  }

  /** A part of a list. It is no view, which would keep the whole alive unseen by the budget. */
  public static List<?> slice(List<?> list, int from, int to, Budget budget) {
    if (from >= to) {
      return List.of();
    }
    return list instanceof Range range
        ? range.slice(from, to)
        : new ListBuilder(budget, to - from).addAll(list.subList(from, to)).build();
  }
}
