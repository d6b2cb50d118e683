package org.kithdb.acid.isolation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A graph in a map, with a flaw for the checks to find. One thread may use it at a time. With
 * {@link Flaw#SNAPSHOT_ONLY} and no two writers open at once, it is a correct model.
 */
final class WeakGraph implements Graph {
  enum Flaw {
    /** A commit leaves out its last change. */
    TORN_COMMIT,
    /** Everyone sees a change at once, and it is never undone. */
    NO_TRANSACTIONS,
    /** Each read sees the latest commit. */
    READ_COMMITTED,
    /** Each transaction has a snapshot, but writers are not kept apart. */
    SNAPSHOT_ONLY
  }

  private static final long NOBODY = -1;
  private static final String COUNT = "count";

  /**
   * A property of a person, or of the edges between two. {@link #COUNT} says how many there are.
   */
  private record Fact(long from, long to, String property) {}

  private final Flaw flaw;
  private final Map<Fact, Object> shared = new HashMap<>();

  WeakGraph(Flaw flaw) {
    this.flaw = flaw;
  }

  @Override
  public Transaction beginRead() {
    return new Weak();
  }

  @Override
  public Transaction beginWrite() {
    return new Weak();
  }

  @Override
  public boolean isConflict(RuntimeException failure) {
    return false;
  }

  private final class Weak implements Transaction {
    private final Map<Fact, Object> snapshot = new HashMap<>(shared);
    private final List<Consumer<Map<Fact, Object>>> changes = new ArrayList<>();

    @Override
    public boolean exists(long person) {
      return get(person, COUNT) != null;
    }

    @Override
    public List<Long> people() {
      return counted(fact -> fact.to == NOBODY, Fact::from);
    }

    @Override
    public List<Long> named(String name) {
      return people().stream().filter(person -> name.equals(get(person, NAME))).toList();
    }

    @Override
    public List<Long> known(long person) {
      return counted(fact -> fact.from == person && fact.to != NOBODY, Fact::to);
    }

    @Override
    public List<Long> knownBy(long person) {
      return counted(fact -> fact.to == person, Fact::from);
    }

    @Override
    public @Nullable Object get(long person, String property) {
      return getOnEdge(person, NOBODY, property);
    }

    @Override
    public @Nullable Object getOnEdge(long from, long to, String property) {
      return visible().get(new Fact(from, to, property));
    }

    @Override
    public boolean add(long person) {
      boolean free = !exists(person);
      if (free) {
        set(person, COUNT, 1);
      }
      return free;
    }

    @Override
    public void delete(long person) {
      List<Fact> seen =
          visible().keySet().stream()
              .filter(fact -> fact.from == person || fact.to == person)
              .toList();
      change(facts -> seen.forEach(facts::remove));
    }

    @Override
    public void link(long from, long to) {
      change(facts -> facts.merge(new Fact(from, to, COUNT), 1, (count, _) -> (int) count + 1));
    }

    @Override
    public void set(long person, String property, Object value) {
      setOnEdge(person, NOBODY, property, value);
    }

    @Override
    public void setOnEdge(long from, long to, String property, Object value) {
      change(facts -> facts.put(new Fact(from, to, property), value));
    }

    @Override
    public void commit() {
      if (flaw == Flaw.TORN_COMMIT) {
        changes.removeLast();
      }
      changes.forEach(change -> change.accept(shared));
    }

    @Override
    public void close() {}

    private void change(Consumer<Map<Fact, Object>> change) {
      if (flaw == Flaw.NO_TRANSACTIONS) {
        change.accept(shared);
      } else {
        change.accept(snapshot);
        changes.add(change);
      }
    }

    private Map<Fact, Object> visible() {
      if (flaw == Flaw.SNAPSHOT_ONLY) {
        return snapshot;
      }
      var latest = new HashMap<>(shared);
      changes.forEach(change -> change.accept(latest));
      return latest;
    }

    private List<Long> counted(Predicate<Fact> wanted, ToLongFunction<Fact> id) {
      var ids = new ArrayList<Long>();
      visible()
          .forEach(
              (fact, value) -> {
                if (fact.property.equals(COUNT) && wanted.test(fact)) {
                  ids.addAll(Collections.nCopies((int) value, id.applyAsLong(fact)));
                }
              });
      return ids.stream().sorted().toList();
    }
  }
}
