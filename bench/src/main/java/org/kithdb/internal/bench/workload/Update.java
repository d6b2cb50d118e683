package org.kithdb.internal.bench.workload;

import org.kithdb.internal.snb.interactive.Operation;

/**
 * One event of an update stream.
 *
 * @param time when it happens, in simulated milliseconds
 * @param dependencyTime when the newest person that it involves was created
 * @param operation one of {@code INS1} to {@code INS8}
 * @param parameters the operation's {@code Parameters}
 * @param stream the stream that it was given to, which runs its events one at a time and in order
 */
public record Update(
    long time, long dependencyTime, Operation operation, Record parameters, int stream) {
  /** The stream of all new persons. The other streams count from 1. */
  public static final int PERSON_STREAM = 0;
}
