package org.kithdb.query;

/** Counts of what a query wrote. Removing a property counts as setting it. */
public record Changes(
    long nodesCreated,
    long nodesDeleted,
    long edgesCreated,
    long edgesDeleted,
    long propertiesSet,
    long labelsAdded,
    long labelsRemoved,
    long indexesAdded,
    long indexesRemoved,
    long constraintsAdded,
    long constraintsRemoved) {
  /** Nothing changed. */
  public static final Changes NONE = new Changes(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}
