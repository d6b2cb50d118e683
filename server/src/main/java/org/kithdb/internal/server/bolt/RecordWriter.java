package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.kithdb.internal.server.neo4j.Product;
import org.kithdb.internal.server.work.Execution;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** Fills a {@link Result} from one run of its statement, and gives the summary. */
final class RecordWriter implements ResultWriter<Response> {
  private final StatementRun run;
  private final Result result;
  private final TransactionConfig config;
  private final boolean commits;

  private final RecordEncoder encoder;
  private long bytes;
  private long firstRowNanos;
  private boolean hasRoom = true;

  /** {@code commits} is whether the statement is a transaction of its own. */
  RecordWriter(
      StatementRun run, Version version, Result result, TransactionConfig config, boolean commits) {
    this.run = run;
    this.result = result;
    this.config = config;
    this.commits = commits;

    encoder = new RecordEncoder(run, version);
  }

  @Override
  public boolean row(Row row) {
    boolean reads = !run.statement().writes();
    Execution execution = run.execution();
    if (reads && !hasRoom) {
      execution.startStreaming();
      execution.await(result.room(), result::finishUnread);
    }
    // A small result runs to its end though nobody reads it, so that its client hears of a failure.
    if (result.isDiscarded() && bytes >= RecordQueue.WINDOW_BYTES) {

      return false;
    }
    if (bytes == 0) {
      firstRowNanos = System.nanoTime();
    }
    ByteBuf record = encoder.encode(row);
    bytes += Chunks.size(record);
    if (!reads && bytes > run.limits().resultBytes()) {
      throw Failures.resultTooLarge(run.limits());
    }

    hasRoom = result.add(row.columns(), record, reads && !execution.isRestartable(), run.buffers());
    return true;
  }

  @Override
  public Response finish(QuerySummary summary) {
    result.complete(summary.columns(), run.buffers());
    Map<String, Object> metadata = Summary.of(run.statement(), summary, config);
    metadata.put(
        "t_last",
        bytes == 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - firstRowNanos));
    if (commits) {
      metadata.put("bookmark", Product.BOOKMARK);
    }
    return Response.success(metadata);
  }

  @Override
  public void abort() {
    result.abort();
  }
}
