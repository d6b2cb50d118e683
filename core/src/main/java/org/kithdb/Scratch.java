package org.kithdb;

import java.util.function.Supplier;

/**
 * A kind of working memory that transactions reuse, through {@link ReadTx#borrow}. Keep each in a
 * static field.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 *
 * @param <T> the class of the working memory
 */
public interface Scratch<T> {
  /** Declares a kind whose objects {@code factory} makes. */
  static <T> Scratch<T> of(Supplier<T> factory) {
    return new ScratchKind<>(factory);
  }

  /** A small number that no other kind has. */
  int ordinal();

  /** What makes its objects. */
  Supplier<T> factory();
}
