package org.kithdb.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares a node table, or adds properties and labels to one that exists.
 *
 * {@snippet :
 * Nodes.of("Person").key("id", Type.LONG).dictionary("country").property("born", Type.DATE)
 * }
 *
 * @param label the table's main label
 * @param key its primary key, a {@code LONG} or a {@code STRING} that never changes, or null
 * @param columns its other properties
 * @param labels the extra labels that its nodes may bear
 */
public record Nodes(String label, @Nullable Column key, List<Column> columns, List<String> labels)
    implements Declaration {
  /** Copies the lists. */
  public Nodes {
    columns = List.copyOf(columns);
    labels = List.copyOf(labels);
  }

  /** Starts a declaration. */
  public static Nodes of(String label) {
    return new Nodes(label, null, List.of(), List.of());
  }

  /** Sets the primary key. */
  public Nodes key(String name, Type type) {
    return new Nodes(label, new Column(name, type, false), columns, labels);
  }

  /** Adds a property. */
  public Nodes property(String name, Type type) {
    return new Nodes(label, key, Lists.with(columns, new Column(name, type, false)), labels);
  }

  /** Adds a {@code STRING} property that uses a {@linkplain Column#dictionary dictionary}. */
  public Nodes dictionary(String name) {
    return new Nodes(label, key, Lists.with(columns, new Column(name, Type.STRING, true)), labels);
  }

  /** Adds an extra label. */
  public Nodes extraLabel(String name) {
    return new Nodes(label, key, columns, Lists.with(labels, name));
  }
}
