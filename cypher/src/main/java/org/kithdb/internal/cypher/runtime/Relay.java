package org.kithdb.internal.cypher.runtime;

/** A sink that holds no rows back. */
public abstract class Relay implements Sink {
  protected final Sink next;

  protected Relay(Sink next) {
    this.next = next;
  }

  @Override
  public void finish() {
    next.finish();
  }
}
