package org.kithdb.internal.format1;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.index.Rules;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/**
 * Follows format 1's indexes and constraints. Their data is of no use, but each table that one
 * covered took an element's number, and the numbers of all later elements depend on that.
 */
final class IndexHistory {
  /** The declaration of an index, or of a unique constraint. */
  record Entry(boolean unique, String label, String property, String name) {
    /** The property of a table for which it needs an index, if any. */
    Stream<StoredProperty> needs(StoredNodes table) {
      boolean covers = table.name().equals(label) || table.findLabel(label, Long.MAX_VALUE) != null;
      StoredProperty found = covers ? table.findProperty(property, Long.MAX_VALUE) : null;
      return found != null
              && (found.role != StoredProperty.Role.KEY || (!unique && found.type() == Type.LONG))
          ? Stream.of(found)
          : Stream.empty();
    }
  }

  private final List<Entry> inForce = new ArrayList<>();
  private final Set<String> dropped = new LinkedHashSet<>();
  private final Set<StoredProperty> indexed = new HashSet<>();

  /** Returns how many elements it made. */
  int add(Entry entry, List<StoredNodes> tables) {
    inForce.add(entry);
    return cover(tables.stream().flatMap(entry::needs)) + (entry.unique() ? 1 : 0);
  }

  /** Follows a table's new properties and labels, and returns how many elements that made. */
  int extend(StoredNodes table) {
    return cover(needs(table));
  }

  void drop(String name, List<StoredNodes> tables) {
    dropped.add(name);
    inForce.removeIf(entry -> entry.name().equals(name));
    indexed.retainAll(tables.stream().flatMap(this::needs).collect(Collectors.toSet()));
  }

  /** Declares those in force, and leaves their indexes empty. */
  void declareIn(Catalog catalog) {
    dropped.forEach(name -> Rules.noteDropped(catalog, name));
    for (Entry entry : inForce) {
      // A rule needs a label, so one for the nodes without any stays on the name that they had.
      String label =
          entry.label().equals(NodeTable.UNLABELLED) ? Declarations.UNLABELLED : entry.label();
      Rules.add(
          catalog,
          entry.unique()
              ? new Unique(label, entry.property(), entry.name())
              : new Index(label, entry.property(), entry.name()));
    }
  }

  private Stream<StoredProperty> needs(StoredNodes table) {
    return inForce.stream().flatMap(entry -> entry.needs(table));
  }

  private int cover(Stream<StoredProperty> properties) {
    int before = indexed.size();
    properties.forEach(indexed::add);
    return indexed.size() - before;
  }
}
