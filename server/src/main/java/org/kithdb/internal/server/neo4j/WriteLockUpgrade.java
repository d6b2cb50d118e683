package org.kithdb.internal.server.neo4j;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.CancelledException;
import org.kithdb.error.KithException;
import org.kithdb.internal.server.work.Execution;
import org.kithdb.internal.server.work.Work;

/**
 * Keeps a transaction serializable that reads a snapshot until its first write.
 *
 * <p>Drivers open transactions in write mode unless told otherwise, and most only read. If each
 * took the one writer, they would all wait for one another. So a transaction takes it at its first
 * write. If others have committed since its snapshot, its reads run again, and it goes on only if
 * they give the same records: it is then as if all of it had run as the writer.
 *
 * <p>For the transaction's thread.
 */
public final class WriteLockUpgrade {
  private static final int MOST_READS = 1000;
  private static final int MOST_REQUEST_BYTES = 1 << 20;

  private final ConflictHistory conflicts;
  private final List<Work<Boolean>> reads = new ArrayList<>();
  private long requestBytes;
  private @Nullable String firstStatement;
  private long snapshot;
  private boolean writing;

  public WriteLockUpgrade(ConflictHistory conflicts) {
    this.conflicts = conflicts;
  }

  public boolean isWriting() {
    return writing;
  }

  /**
   * What to run for the next statement of a transaction that is not yet writing. {@code check} runs
   * that statement again, and tells whether it gave the same records. {@code bytes} is the size of
   * its request.
   */
  public <T> Work<T> watch(String text, int bytes, Work<T> work, Work<Boolean> check) {
    String first = firstStatement;
    if (first == null) {
      firstStatement = text;
      writing = work.writes() || conflicts.includes(text);
      return writing
          ? new Work<>(work.name(), true, work.latency(), work.body())
          : remembered(bytes, work, check);
    }
    if (!work.writes()) {
      return remembered(bytes, work, check);
    }
    writing = true;
    return new Work<>(
        work.name(),
        true,
        work.latency(),
        (writer, execution) -> {
          requireSameReads(writer, execution, first);
          return work.body().apply(writer, execution);
        });
  }

  private <T> Work<T> remembered(int bytes, Work<T> work, Work<Boolean> check) {
    return new Work<>(
        work.name(),
        false,
        work.latency(),
        (tx, execution) -> {
          snapshot = tx.commitNumber();
          T result = work.body().apply(tx, execution);
          requestBytes += bytes;
          if (remembersAll()) {
            reads.add(check);
          }
          return result;
        });
  }

  private boolean remembersAll() {
    return reads.size() <= MOST_READS && requestBytes <= MOST_REQUEST_BYTES;
  }

  private void requireSameReads(ReadTx writer, Execution execution, String first) {
    boolean othersWrote = writer.commitNumber() != snapshot + 1;
    if (othersWrote
        && !(remembersAll() && reads.stream().allMatch(read -> holds(read, writer, execution)))) {
      conflicts.record(first);
      throw Status.exact(
          ErrorCode.OVERLOADED,
          Status.OUTDATED,
          "Another transaction may have changed what this one read. Nothing was changed. Run it again.");
    }
    reads.clear();
  }

  private static boolean holds(Work<Boolean> read, ReadTx writer, Execution execution) {
    try {
      return read.body().apply(writer, execution);
    } catch (CancelledException cancelled) {
      throw cancelled;
    } catch (KithException _) {
      return false;
    }
  }
}
