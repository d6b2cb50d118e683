package org.kithdb.internal.cypher.runtime;

import org.kithdb.query.Changes;

/** What a statement has written so far. */
public final class ChangeCounts {
  public long nodesCreated;
  public long nodesDeleted;
  public long edgesCreated;
  public long edgesDeleted;
  public long propertiesSet;
  public long labelsAdded;
  public long labelsRemoved;

  public Changes total() {
    return new Changes(
        nodesCreated,
        nodesDeleted,
        edgesCreated,
        edgesDeleted,
        propertiesSet,
        labelsAdded,
        labelsRemoved,
        0,
        0,
        0,
        0);
  }
}
