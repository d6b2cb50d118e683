package org.kithdb.internal.graph;

import java.util.UUID;
import org.kithdb.internal.catalog.Ids;

/**
 * The text that names a node or an edge of one graph, in the shape that Neo4j's clients expect:
 * {@code 4:<graph>:<id>} for a node and {@code 5:<graph>:<id>} for an edge.
 */
public final class ElementIds {
  private ElementIds() {}

  public static String ofNode(UUID graph, long publicId) {
    return "4:" + graph + ":" + publicId;
  }

  public static String ofEdge(UUID graph, long publicId) {
    return "5:" + graph + ":" + publicId;
  }

  /** The only public id that a text could name, whatever its graph, or {@link Ids#NULL}. */
  public static long publicIdIn(String text) {
    try {
      return Long.parseLong(text, text.lastIndexOf(':') + 1, text.length(), 10);
    } catch (NumberFormatException _) {
      return Ids.NULL;
    }
  }
}
