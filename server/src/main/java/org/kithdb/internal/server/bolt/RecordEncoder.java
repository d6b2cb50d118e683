package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.query.Row;

/** Packs rows as RECORD messages, each into the same buffer. */
final class RecordEncoder {
  private final StatementRun run;
  private final Version version;
  private final ByteBuf record;

  RecordEncoder(StatementRun run, Version version) {
    this.version = version;
    this.run = run;
    record = run.buffers().allocate();
  }

  ByteBuf encode(Row row) {
    try {
      return PackWriter.write(
          record.clear(), Structure.of(Response.RECORD, row.values()), run.graph(), version);
    } catch (IndexOutOfBoundsException _) {
      throw Failures.resultTooLarge(run.limits());
    }
  }
}
