package org.kithdb.query;

import java.util.List;

/**
 * A copy of a path.
 *
 * @param nodes its nodes in order, at least one
 * @param edges the edge between each node and the next, which may point either way
 */
public record PathValue(List<NodeValue> nodes, List<EdgeValue> edges) {}
