package org.kithdb.schema;

import java.util.List;
import java.util.Set;
import org.kithdb.error.SchemaException;

/**
 * What an index or a constraint covers.
 *
 * @param onEdges whether it is on edges, and not on nodes
 * @param label the nodes' label, or the edges' type
 * @param properties from 1 to 32 different names
 */
public record Scope(boolean onEdges, String label, List<String> properties) {
  private static final int MOST_PROPERTIES = 32;

  /** Copies the list, and checks it. */
  public Scope {
    properties = List.copyOf(properties);
    if (properties.isEmpty()
        || properties.size() > MOST_PROPERTIES
        || Set.copyOf(properties).size() < properties.size()) {
      throw new SchemaException(
          "An index or a constraint on %s needs from 1 to %d different properties, and was given %s."
              .formatted(label, MOST_PROPERTIES, properties));
    }
  }

  /** Some properties of the nodes that bear a label. */
  public static Scope nodes(String label, String... properties) {
    return new Scope(false, label, List.of(properties));
  }

  /** Some properties of the edges of a type. */
  public static Scope edges(String type, String... properties) {
    return new Scope(true, type, List.of(properties));
  }

  String defaultName(String kind) {
    return kind + (onEdges ? "_edge_" : "_") + label + "_" + String.join("_", properties);
  }

  /** Like {@code City.name} or {@code Seat.(row, number)}. */
  @Override
  public String toString() {
    String names = String.join(", ", properties);
    return label + "." + (properties.size() == 1 ? names : "(" + names + ")");
  }
}
