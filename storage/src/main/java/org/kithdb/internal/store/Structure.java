package org.kithdb.internal.store;

/**
 * What gives meaning to arrays that cannot be freed or copied cell by cell, as when their cells
 * refer to blocks. See {@link Cells#belongTo}.
 */
public interface Structure {
  /** Retires every block that its arrays refer to. For the writer. */
  default void retireBlocks() {}

  /** Writes what a snapshot sees of all its arrays to their namesakes in another store. */
  void copy(StoreCopy copy);
}
