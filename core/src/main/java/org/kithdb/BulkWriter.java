package org.kithdb;

import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Label;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * Fills the rows of a {@link BulkLoad}. Each cell is written at most once; one that is never
 * written is null. A primary key is written like any other property.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface BulkWriter {
  /** As {@link WriteTx#set}. */
  void set(Property property, int row, @Nullable Object value);

  /** As {@link WriteTx#setInt}. */
  void setInt(Property property, int row, int value);

  /** As {@link WriteTx#setLong}. */
  void setLong(Property property, int row, long value);

  /** Sets a {@code STRING} from bytes that the caller knows to be valid UTF-8. */
  void setUtf8(Property property, int row, byte[] bytes, int offset, int length);

  /** Gives a node one of its table's extra labels. */
  void setLabel(Label label, int node);

  /** Sets the ends of an edge whose row was reserved with {@link BulkLoad#addRows}. */
  void setEnds(Relation relation, int edge, int source, int target);

  /** Adds a single-valued edge. Returns false, changing nothing, if the source already has one. */
  boolean link(Relation relation, int source, int target);
}
