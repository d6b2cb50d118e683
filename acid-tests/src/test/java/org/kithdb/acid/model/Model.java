package org.kithdb.acid.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

/** A graph and its schema as plain maps, with no tables, columns or indexes. */
final class Model {
  /** A property of a label or of a type. */
  record Slot(Owner owner, String key) {}

  enum Kind {
    INDEX,
    UNIQUE,
    KEY,
    REQUIRED,
    INTEGER
  }

  /** An index or a constraint. */
  record Condition(Kind kind, Owner owner, List<String> keys) {}

  /** By id. */
  final TreeMap<Long, Item> items = new TreeMap<>();

  /** The ids of what has been deleted. */
  final Set<Long> stale = new LinkedHashSet<>();

  /** The labels and types that the schema may have. */
  final Set<Owner> known = new HashSet<>();

  final Map<Slot, Type> types = new HashMap<>();
  final Map<Owner, String> primaryKeys = new HashMap<>();
  final Map<String, Condition> conditions = new TreeMap<>();

  /** What each derived list's pattern names. */
  final Map<String, List<Owner>> lists = new TreeMap<>();

  /**
   * What {@link #settle} was unsure of. Since that was accepted, it is no reason to refuse more.
   */
  private Set<List<Object>> doubts = Set.of();

  Model copy() {
    var copy = new Model();
    copy.items.putAll(items);
    copy.stale.addAll(stale);
    copy.known.addAll(known);
    copy.types.putAll(types);
    copy.primaryKeys.putAll(primaryKeys);
    copy.conditions.putAll(conditions);
    copy.lists.putAll(lists);
    copy.doubts = doubts;
    return copy;
  }

  Item item(long id) {
    return requireNonNull(items.get(id), () -> "The model has nothing with the id " + id);
  }

  List<Long> ids(Predicate<Item> wanted) {
    return items.entrySet().stream()
        .filter(it -> wanted.test(it.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  List<Item> of(Owner owner) {
    return items.values().stream().filter(item -> item.belongsTo(owner)).toList();
  }

  void add(long id, Item item) {
    assertThat(items.put(id, item)).as("what had the new id %d", id).isNull();
    assertThat(stale.contains(id)).as("whether the new id %d was used before", id).isFalse();
  }

  void change(Predicate<Item> which, UnaryOperator<Item> change) {
    items.replaceAll((_, item) -> which.test(item) ? change.apply(item) : item);
  }

  void delete(Collection<Long> ids) {
    var doomed = new LinkedHashSet<>(ids);
    doomed.addAll(ids(item -> doomed.contains(item.source()) || doomed.contains(item.target())));
    items.keySet().removeAll(doomed);
    stale.addAll(doomed);
  }

  boolean isDerivedFrom(Owner owner) {
    return lists.values().stream().anyMatch(named -> named.contains(owner));
  }

  boolean hasConditionOn(Owner owner) {
    return conditions.values().stream().anyMatch(condition -> condition.owner().equals(owner));
  }

  /** Completes a change, and says whether the result obeys the schema. */
  Verdict settle() {
    items
        .values()
        .forEach(item -> item.names().forEach(name -> known.add(new Owner(name, item.isNode()))));
    Set<List<Object>> accepted = doubts;
    doubts = new HashSet<>();
    Verdict verdict = Verdict.ACCEPT;
    types.forEach(
        (slot, type) -> {
          if (type == Type.DOUBLE) {
            change(item -> item.belongsTo(slot.owner()), Item::amongFloats);
          }
        });
    for (var declared : types.entrySet()) {
      Slot slot = declared.getKey();
      Type type = declared.getValue();
      for (Item item : of(slot.owner())) {
        verdict =
            verdict.and(
                judge(
                    Map.entry(slot, type),
                    item,
                    slot.key(),
                    value -> Samples.fits(type, value),
                    item.isNode()));
      }
    }
    for (var key : primaryKeys.entrySet()) {
      verdict = verdict.and(judge(new Condition(Kind.KEY, key.getKey(), List.of(key.getValue()))));
    }
    verdict = conditions.values().stream().map(this::judge).reduce(verdict, Verdict::and);
    return verdict == Verdict.EITHER && accepted.containsAll(doubts) ? Verdict.ACCEPT : verdict;
  }

  private Verdict judge(Condition condition) {
    List<Item> covered = of(condition.owner());
    List<List<Object>> tuples =
        covered.stream()
            .filter(item -> item.values().keySet().containsAll(condition.keys()))
            .map(
                item ->
                    condition.keys().stream()
                        .map(item.values()::get)
                        .map(Samples::canonical)
                        .toList())
            .toList();
    boolean repeats = new HashSet<>(tuples).size() < tuples.size();
    boolean lacks = tuples.size() < covered.size();
    return switch (condition.kind()) {
      case INDEX -> Verdict.ACCEPT;
      case UNIQUE -> Verdict.refuseIf(repeats);
      case KEY -> Verdict.refuseIf(repeats || lacks);
      case REQUIRED -> Verdict.refuseIf(lacks);
      case INTEGER ->
          covered.stream()
              .map(
                  item ->
                      judge(
                          condition,
                          item,
                          condition.keys().getFirst(),
                          Long.class::isInstance,
                          true))
              .reduce(Verdict.ACCEPT, Verdict::and);
    };
  }

  private Verdict judge(
      Object rule, Item item, String key, Predicate<Object> fits, boolean surelyBinds) {
    Object value = item.values().get(key);
    Verdict verdict;
    if (value != null && item.mayBeFloats() && Samples.canonical(value) instanceof Long whole) {
      verdict = Verdict.eitherIf(!fits.test(whole) || !fits.test(whole.doubleValue()));
    } else {
      verdict =
          value == null || fits.test(value)
              ? Verdict.ACCEPT
              : surelyBinds ? Verdict.REFUSE : Verdict.EITHER;
    }
    if (verdict == Verdict.EITHER) {
      doubts.add(List.of(rule, item));
    }
    return verdict;
  }
}
