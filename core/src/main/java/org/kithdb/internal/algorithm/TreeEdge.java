package org.kithdb.internal.algorithm;

import org.kithdb.Direction;

/**
 * How a search got to a node: from which other, along what type of edge and which way, and how far
 * from its start that is.
 */
public record TreeEdge(int from, int to, String edge, Direction direction, double distance) {
  TreeEdge(int from, int to, Selection.Hop hop, double distance) {
    this(from, to, hop.relation().type(), hop.direction(), distance);
  }
}
