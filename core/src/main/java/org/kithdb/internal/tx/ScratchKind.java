package org.kithdb.internal.tx;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.kithdb.Scratch;

/** A {@link Scratch}, with the number of its pool in every {@link Workspace}. */
public final class ScratchKind<T> implements Scratch<T> {
  private static final AtomicInteger KINDS = new AtomicInteger();

  final int id = KINDS.getAndIncrement();
  final Supplier<T> factory;

  public ScratchKind(Supplier<T> factory) {
    this.factory = factory;
  }
}
