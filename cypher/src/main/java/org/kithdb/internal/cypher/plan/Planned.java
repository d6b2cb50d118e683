package org.kithdb.internal.cypher.plan;

/** An operator, and how many rows it is expected to give. */
public record Planned(Operator operator, double rows) {}
