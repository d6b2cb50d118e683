package org.kithdb.internal.cypher.graph;

/** An edge as a value inside a running query. */
public record EdgeRef(long id) {}
