package org.kithdb.internal.graph;

import org.kithdb.BulkLoad;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.heap.WorkingMemory;

/**
 * What a bulk load offers the importer beyond the public API: names that no schema has declared,
 * and shared edges. Every bulk load is one, and these methods are thread-safe.
 */
public interface GraphLoad extends BulkLoad {
  static GraphLoad of(BulkLoad load) {
    return (GraphLoad) load;
  }

  @Override
  SchemaView schema();

  /** Memory for a large task of the caller's, which keeps to the load's memory limit. */
  WorkingMemory workingMemory();

  /** As {@link GraphWriter#propertyFor}. */
  StoredProperty propertyFor(StoredTable table, String name);

  /** As {@link GraphWriter#labelFor}. */
  StoredLabel labelFor(StoredNodes table, String name);

  /** As {@link GraphWriter#addSharedEdge}. */
  long addSharedEdge(long source, String type, long target);
}
