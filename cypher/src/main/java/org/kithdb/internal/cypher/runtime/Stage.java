package org.kithdb.internal.cypher.runtime;

/** A compiled operator. Threads share it. */
@FunctionalInterface
public interface Stage {
  Sink open(Frame frame, Sink next);
}
