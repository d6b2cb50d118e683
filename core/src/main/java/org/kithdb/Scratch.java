package org.kithdb;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A kind of working memory that transactions reuse, through {@link ReadTx#borrow}. Keep each in a
 * static field.
 *
 * @param <T> the class of the working memory
 */
public final class Scratch<T> {
  private static final AtomicInteger KINDS = new AtomicInteger();

  private final int id = KINDS.getAndIncrement();
  private final Supplier<T> factory;

  /** Declares a kind whose objects {@code factory} makes. */
  public Scratch(Supplier<T> factory) {
    this.factory = factory;
  }

  /** A small number that no other kind has. */
  public int id() {
    return id;
  }

  /** Makes a new object of this kind. */
  public T create() {
    return factory.get();
  }
}
