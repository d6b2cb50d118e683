package org.kithdb.internal.index;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;

/** Adds, drops, builds and finds a catalog's indexes and constraints. */
public final class Rules {
  private static final long NOW = Long.MAX_VALUE;

  private Rules() {}

  /** Adds a rule unless there is one like it. Its index is empty unless the store has its tree. */
  public static void add(Catalog catalog, Rule rule) {
    Identifiers.requireValid(rule.scope().label());
    rule.scope().properties().forEach(Identifiers::requireValid);
    List<Rule> known = declared(catalog).stream().map(StoredRule::declaration).toList();
    if (known.stream().anyMatch(rule::isLike)) {
      return;
    }
    if (!rule.name().startsWith(rule.defaultName())) {
      Identifiers.requireValid(rule.name());
    }
    requireFree(catalog, rule.name());
    Element _ = new StoredRule(catalog, rule);
  }

  /** Throws if a rule or a search index has a name. */
  static void requireFree(Catalog catalog, String name) {
    for (StoredRule other : declared(catalog)) {
      if (other.declaration().name().equals(name)) {
        throw taken(name, other.declaration().scope());
      }
    }
    if (SearchIndexes.find(catalog, name, NOW) != null) {
      throw taken(name, "a search index");
    }
  }

  private static SchemaException taken(String name, Object holder) {
    return new SchemaException(
        "The name %s is taken, for %s. Choose another.".formatted(name, holder));
  }

  /** Ends the rule or search index of a name, and returns whether there is or ever was one. */
  public static boolean drop(Catalog catalog, String name) {
    for (StoredRule rule : declared(catalog)) {
      if (rule.declaration().name().equals(name)) {
        rule.end();
        rule.retireStorage();
        noteDropped(catalog, name);
      }
    }
    StoredSearchIndex index = SearchIndexes.find(catalog, name, NOW);
    if (index != null) {
      index.end();
      noteDropped(catalog, name);
    }
    return wasDropped(catalog, name);
  }

  /** Remembers that a rule once had a name. */
  public static void noteDropped(Catalog catalog, String name) {
    if (!wasDropped(catalog, name)) {
      Element _ = new DroppedName(catalog, name);
    }
  }

  private static boolean wasDropped(Catalog catalog, String name) {
    return catalog.elements(DroppedName.class, NOW).stream().anyMatch(it -> it.name().equals(name));
  }

  /** Builds every index from the graph, and refuses nothing. */
  public static void build(Catalog catalog) {
    refresh(catalog, _ -> true, false);
  }

  /** As {@link #build(Catalog)}, with a step after each entry that may spill the store. */
  public static void build(Catalog catalog, Runnable advance) {
    all(catalog).flatMap(rule -> Stream.ofNullable(rule.index)).forEach(it -> it.build(advance));
  }

  /** Throws if the graph breaks a constraint, or a table's key or types in another table. */
  public static void admit(Catalog catalog) {
    all(catalog).forEach(rule -> rule.verify(NOW, LATEST));
  }

  /**
   * Builds some indexes anew, after a change that passed them by, and perhaps verifies those rules.
   */
  public static void refresh(Catalog catalog, Predicate<Scope> affected, boolean verifies) {
    all(catalog)
        .filter(rule -> affected.test(rule.scope()))
        .forEach(rule -> establish(rule, verifies));
  }

  static void establish(BoundRule rule, boolean verifies) {
    if (rule.index != null) {
      rule.index.build(() -> {});
    }
    if (verifies) {
      rule.verify(NOW, LATEST);
    }
  }

  /**
   * Checks the index of a table's key in other tables. That the key is unique there is not checked,
   * since a graph from format 1 may break it.
   */
  public static void checkKey(Catalog catalog, StoredNodes table, long version, Faults faults) {
    ValueIndex index = keyIndex(catalog, table, faults.commit);
    if (index != null) {
      index.check(table, version, faults);
    }
  }

  /** The declared indexes of a label or a type, those of constraints included. */
  public static List<ValueIndex> indexes(
      Catalog catalog, boolean onEdges, String label, long commit) {
    var found = new ArrayList<ValueIndex>();
    for (Element rule : catalog.rulesOn(label, commit)) {
      ValueIndex index = ((StoredRule) rule).bound.index;
      if (index != null && index.scope().onEdges() == onEdges) {
        found.add(index);
      }
    }
    return found;
  }

  /** The narrowest of some indexes that starts with a property, if any does. */
  public static @Nullable ValueIndex startingWith(String property, List<ValueIndex> indexes) {
    ValueIndex best = null;
    for (ValueIndex index : indexes) {
      List<String> properties = index.scope().properties();
      if (properties.getFirst().equals(property)
          && (best == null || properties.size() < best.scope().properties().size())) {
        best = index;
      }
    }
    return best;
  }

  /**
   * The nodes, in any table, that bear the label of a keyed table and have a key. Its own go first.
   */
  public static long[] findByKey(
      Catalog catalog, StoredNodes table, Object value, Version reader, long commit) {
    PrimaryKey key = requireNonNull(table.key(commit));
    int row = key.find(value, reader.version);
    long[] own = row == NONE ? new long[0] : new long[] {Ids.of(table.id, row)};
    if (key.otherTables.size(reader.version) == 0) {
      return own;
    }
    long[] others =
        requireNonNull(keyIndex(catalog, table, commit))
            .seek(IndexRange.equal(List.of(value)), false, reader, commit)
            .toArray();
    return LongStream.concat(Arrays.stream(own), Arrays.stream(others)).toArray();
  }

  private static @Nullable ValueIndex keyIndex(Catalog catalog, StoredNodes table, long commit) {
    PrimaryKey key = table.key(commit);
    return key == null ? null : BoundRule.implied(catalog, key.property, commit).index;
  }

  static List<StoredRule> declared(Catalog catalog) {
    return catalog.elements(StoredRule.class, NOW);
  }

  /** The rules that a table's key and strict types make. */
  static Stream<BoundRule> implied(Catalog catalog, StoredNodes table) {
    return table.strictProperties().stream()
        .map(property -> BoundRule.implied(catalog, property, NOW));
  }

  static Stream<BoundRule> implied(Catalog catalog) {
    return catalog.elements(StoredNodes.class, NOW).stream()
        .flatMap(table -> implied(catalog, table));
  }

  private static Stream<BoundRule> all(Catalog catalog) {
    return Stream.concat(declared(catalog).stream().map(rule -> rule.bound), implied(catalog));
  }
}
