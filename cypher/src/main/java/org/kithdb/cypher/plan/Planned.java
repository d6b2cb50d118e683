package org.kithdb.cypher.plan;

/** An operator, and how many rows it is expected to give. */
public record Planned(Operator operator, double rows) {}
