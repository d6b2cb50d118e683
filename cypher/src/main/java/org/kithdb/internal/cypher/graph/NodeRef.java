package org.kithdb.internal.cypher.graph;

/** A node as a value inside a running query. */
public record NodeRef(long id) {}
