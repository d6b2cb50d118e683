package org.kithdb.internal.algorithm;

import org.kithdb.Direction;

/**
 * How a search got to a node: from which other, along what type of edge and which way, and how far
 * from its start that is.
 */
public record Step(int from, int to, String edge, Direction direction, double distance) {
  Step(int from, int to, Selection.Lane lane, double distance) {
    this(from, to, lane.relation().type(), lane.direction(), distance);
  }
}
