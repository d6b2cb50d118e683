package org.kithdb.internal.cypher.graph;

import java.util.List;

/** A path as a value inside a running query. It has one more node than edges. */
public record PathRef(List<NodeRef> nodes, List<EdgeRef> edges) {}
