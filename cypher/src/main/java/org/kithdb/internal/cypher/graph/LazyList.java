package org.kithdb.internal.cypher.graph;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list that knows its size, and makes its items when one is first read. */
public abstract class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private final int size;
  private volatile @Nullable List<T> items;

  protected LazyList(int size) {
    this.size = size;
  }

  /** The items of some lists, one list after another. */
  public static <T> List<T> concat(List<List<T>> parts) {
    int total = 0;
    for (List<T> part : parts) {
      total += part.size();
    }
    return new LazyList<>(total) {
      @Override
      protected List<T> make() {
        List<T> all = new ArrayList<>(size());
        parts.forEach(all::addAll);
        return all;
      }
    };
  }

  /** May not read the graph, which can have changed since the list was given out. */
  protected abstract List<T> make();

  @Override
  public final T get(int index) {
    List<T> made = items;
    if (made == null) {
      made = make();
      items = made;
    }
    return made.get(index);
  }

  @Override
  public final int size() {
    return size;
  }
}
