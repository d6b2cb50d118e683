package org.kithdb.internal.cypher.expression;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Range;
import org.kithdb.internal.cypher.value.Values;

/** {@code value IN list}. A long list that comes again and again is hashed. */
final class Membership implements Logic.Condition {
  private static final int SHORTEST_HASHED = 8;

  /** Hashing a list costs about as much as a few scans of it. */
  private static final int SCANS_BEFORE_HASHING = 3;

  private static final int HASHED_ITEM_BYTES = 64;

  private final int slot;
  private final Evaluator value;
  private final Evaluator list;

  private final Local<Recent> recent;

  Membership(Expr.Binary in, Expressions expressions) {
    slot = Expressions.idSlot(in.left());
    value = expressions.of(in.left());
    list = expressions.of(in.right());

    recent = expressions.compiler.local(frame -> new Recent(frame.budget));
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    Object whole = list.eval(frame);
    if (whole == null) {
      return null;
    }
    List<?> items = Values.asList(whole);
    Object wanted = slot >= 0 ? null : value.eval(frame);
    long id = slot >= 0 ? frame.ids[slot] : Values.idOf(wanted);
    if (wanted == null && id == Ids.NULL) {
      return items.isEmpty() ? false : null;
    }
    if (items instanceof Range range) {
      return Comparisons.groupingKey(wanted) instanceof Long number && range.includes(number);
    }
    Hashed hashed = items.size() < SHORTEST_HASHED ? null : frame.local(recent).hashed(items);

    if (id != Ids.NULL) {
      return hashed == null
          ? scan(item -> Values.idOf(item) == id, items, frame.budget)
          : hashed.answer(hashed.ids.contains(id));
    }
    return (hashed != null && hashed.decides(wanted))
        ? hashed.answer(hashed.keys.contains(Comparisons.groupingKey(wanted)))
        : scan(wanted, items, frame.budget);
  }

  private static @Nullable Boolean scan(Predicate<Object> isWanted, List<?> items, Budget budget) {
    Boolean absent = false;
    for (int i = 0; i < items.size(); i++) {
      budget.tick();
      Object item = items.get(i);
      if (item == null) {
        absent = null;
      } else if (isWanted.test(item)) {
        return true;
      }
    }
    return absent;
  }

  private static @Nullable Boolean scan(@Nullable Object wanted, List<?> items, Budget budget) {
    Boolean absent = false;
    for (int i = 0; i < items.size(); i++) {
      budget.tick();
      Boolean same = Comparisons.equal(wanted, items.get(i));
      if (same == null) {
        absent = null;
      } else if (same) {
        return true;
      }
    }
    return absent;
  }

  /** The last long list of one run. */
  private static final class Recent {
    private final Budget budget;
    private List<?> list = List.of();
    private int scans;
    private @Nullable Hashed hashed;

    Recent(Budget budget) {
      this.budget = budget;
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable Hashed hashed(List<?> items) {
      if (items != list) {
        budget.release(hashed == null ? 0 : bytes());
        list = items;
        scans = 0;
        hashed = null;
      }
      // Hashing only saves time, so it leaves most of the memory to what cannot do without.
      if (hashed == null && ++scans > SCANS_BEFORE_HASHING && bytes() < budget.room() / 2) {
        budget.hold(bytes());
        hashed = new Hashed(items, budget);
      }
      return hashed;
    }

    private long bytes() {
      return (long) HASHED_ITEM_BYTES * list.size();
    }
  }

  private static final class Hashed {
    final LongHashSet ids = new LongHashSet();
    final Set<@Nullable Object> keys = new HashSet<>();

    private boolean anyNull;
    private boolean anyNestedNull;

    Hashed(List<?> items, Budget budget) {
      for (Object item : items) {
        budget.tick();
        if (item == null) {
          anyNull = true;
        } else if (Values.idOf(item) != Ids.NULL) {
          ids.add(Values.idOf(item));
        } else if (equalsItself(item)) {
          keys.add(Comparisons.groupingKey(item));

        } else {
          anyNestedNull |= isCompound(item);
        }
      }
    }

    /** A null inside a list or a map can make an equality unknown, which no key shows. */
    boolean decides(@Nullable Object wanted) {
      return !isCompound(wanted) || (!anyNestedNull && equalsItself(wanted));
    }

    @Nullable Boolean answer(boolean found) {
      return (!found && anyNull) ? null : found;
    }

    private static boolean isCompound(@Nullable Object value) {
      return value instanceof List || value instanceof Map;
    }

    /** False for NaN, and for what holds a NaN or a null. */
    private static boolean equalsItself(@Nullable Object value) {
      return Boolean.TRUE.equals(Comparisons.equal(value, value));
    }
  }
}
