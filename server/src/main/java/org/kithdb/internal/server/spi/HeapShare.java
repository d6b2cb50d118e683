package org.kithdb.internal.server.spi;

/** Sizes a default limit, so that a small Java heap lowers it. */
public final class HeapShare {
  private HeapShare() {}

  /** One part in {@code parts} of the heap, but no more than {@code mostBytes}. */
  public static int of(int parts, int mostBytes) {
    return (int) Math.min(mostBytes, Runtime.getRuntime().maxMemory() / parts);
  }
}
