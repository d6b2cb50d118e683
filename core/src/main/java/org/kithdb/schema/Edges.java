package org.kithdb.schema;

import java.util.List;

/**
 * Declares a relation, or adds properties to one that exists.
 *
 * {@snippet :
 * Edges.of("Person", "FOLLOWS", "Person").property("since", Type.DATETIME)
 * }
 *
 * @param source the label of the table that the edges leave
 * @param type the edges' type; one type may join several pairs of tables
 * @param target the label of the table that the edges enter
 * @param shape how the edges are stored
 * @param columns their properties
 */
public record Edges(String source, String type, String target, Shape shape, List<Column> columns)
    implements Declaration {
  /** How a relation's edges are stored. */
  public enum Shape {
    /** Any number of edges, parallel ones too, in a list at each end. */
    DIRECTED,
    /** At most one edge from each node, in a plain array. */
    SINGLE,
    /** Within one table; each node has one list of the edges at either end. */
    UNDIRECTED
  }

  /** Copies the list. */
  public Edges {
    columns = List.copyOf(columns);
  }

  /** Starts a declaration. */
  public static Edges of(String source, String type, String target) {
    return new Edges(source, type, target, Shape.DIRECTED, List.of());
  }

  /** Makes the relation {@link Shape#SINGLE}. */
  public Edges single() {
    return new Edges(source, type, target, Shape.SINGLE, columns);
  }

  /** Makes the relation {@link Shape#UNDIRECTED}. */
  public Edges undirected() {
    return new Edges(source, type, target, Shape.UNDIRECTED, columns);
  }

  /** Adds a property. */
  public Edges property(String name, Type valueType) {
    var column = new Column(name, valueType, false);
    return new Edges(source, type, target, shape, Lists.with(columns, column));
  }

  /** Adds a {@code STRING} property that uses a {@linkplain Column#dictionary dictionary}. */
  public Edges dictionary(String name) {
    var column = new Column(name, Type.STRING, true);
    return new Edges(source, type, target, shape, Lists.with(columns, column));
  }
}
