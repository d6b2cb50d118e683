package org.kithdb;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A {@link Scratch}, numbered in order of creation. */
record ScratchKind<T>(int ordinal, Supplier<T> factory) implements Scratch<T> {
  private static final AtomicInteger KINDS = new AtomicInteger();

  ScratchKind(Supplier<T> factory) {
    this(KINDS.getAndIncrement(), factory);
  }
}
