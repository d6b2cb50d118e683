package org.kithdb.internal.tx;

import org.kithdb.EdgeCursor;

/** A cursor on lists whose key is the neighbour, and which have no inline fields. */
abstract class FieldlessCursor implements EdgeCursor {
  abstract IllegalArgumentException noFields();

  @Override
  public final long key() {
    return neighbour();
  }

  @Override
  public final long key(int i) {
    return neighbour(i);
  }

  @Override
  public final int intField(int field) {
    throw noFields();
  }

  @Override
  public final int intField(int field, int i) {
    throw noFields();
  }

  @Override
  public final long longField(int field) {
    throw noFields();
  }

  @Override
  public final long longField(int field, int i) {
    throw noFields();
  }
}
