package org.kithdb.internal.cypher.runtime;

/** A sink that holds no rows back. */
public abstract class StreamingSink implements Sink {
  protected final Sink next;

  protected StreamingSink(Sink next) {
    this.next = next;
  }

  @Override
  public void finish() {
    next.finish();
  }
}
