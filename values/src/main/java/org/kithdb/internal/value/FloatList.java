package org.kithdb.internal.value;

import java.util.AbstractList;
import java.util.RandomAccess;

/** A vector as queries see it: a list of floats. It is stored as a vector. */
public final class FloatList extends AbstractList<Double> implements RandomAccess {
  private final float[] floats;

  FloatList(float[] floats) {
    this.floats = floats;
  }

  @Override
  public Double get(int index) {
    return (double) floats[index];
  }

  @Override
  public int size() {
    return floats.length;
  }

  /** A copy. */
  public float[] toFloatArray() {
    return floats.clone();
  }
}
