package org.kithdb.acid.model;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Owner;

/**
 * A node or an edge of the {@link Model}. Immutable.
 *
 * @param names a node's labels, or an edge's one type
 * @param source for a node, {@link #NO_END}, as is {@code target}
 * @param values in their {@linkplain Samples#plain plain} form
 * @param mayBeFloats whether a DOUBLE was ever declared for it, which may store an integer as a
 *     float
 */
record Item(
    Set<String> names, long source, long target, Map<String, Object> values, boolean mayBeFloats) {
  static final long NO_END = -1;

  static Item node(Collection<String> labels) {
    return new Item(new TreeSet<>(labels), NO_END, NO_END, Map.of(), false);
  }

  static Item edge(long source, String type, long target) {
    return new Item(Set.of(type), source, target, Map.of(), false);
  }

  boolean isNode() {
    return source == NO_END;
  }

  boolean belongsTo(Owner owner) {
    return isNode() == owner.isLabel() && names.contains(owner.name());
  }

  Item with(String key, @Nullable Object value) {
    var changed = new TreeMap<>(values);
    changed.compute(key, (_, _) -> value == null ? null : Samples.plain(value));
    return new Item(names, source, target, changed, mayBeFloats);
  }

  Item withAll(Map<String, Object> more) {
    Item item = this;
    for (var value : more.entrySet()) {
      item = item.with(value.getKey(), value.getValue());
    }
    return item;
  }

  Item withoutValues() {
    return new Item(names, source, target, Map.of(), mayBeFloats);
  }

  Item named(String name, boolean present) {
    var changed = new TreeSet<>(names);
    boolean _ = present ? changed.add(name) : changed.remove(name);
    return new Item(changed, source, target, values, mayBeFloats);
  }

  Item amongFloats() {
    return new Item(names, source, target, values, true);
  }

  /** One of its values, in the form in which the model's and the database's must be the same. */
  @Nullable Object shown(@Nullable Object value) {
    return value == null ? null : mayBeFloats ? Samples.canonical(value) : Samples.plain(value);
  }

  Map<String, Object> shownAll(Map<String, Object> all) {
    var shown = new TreeMap<String, Object>();
    all.forEach((key, value) -> shown.put(key, shown(value)));
    return shown;
  }
}
