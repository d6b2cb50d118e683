package org.kithdb.internal.server.neo4j;

import io.netty.buffer.ByteBuf;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.Function;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** A hash of a read's records, to tell whether it gives the same ones when it runs again. */
public final class RecordDigest {
  private final MessageDigest sha = sha256();
  private long count;
  private boolean whole = true;

  public void add(ByteBuf record) {
    sha.update(record.nioBuffer());
    count++;
  }

  /** Notes that the read has further records, which its client never saw. */
  public void cutShort() {
    whole = false;
  }

  /** Tells whether another run gives these records. It can be asked once. */
  public ResultWriter<Boolean> matcher(Function<Row, ByteBuf> encoder) {
    var again = new RecordDigest();
    return new ResultWriter<>() {
      @Override
      public boolean row(Row row) {
        again.add(encoder.apply(row));
        return whole ? again.count <= count : again.count < count;
      }

      @Override
      public Boolean finish(QuerySummary summary) {
        return MessageDigest.isEqual(sha.digest(), again.sha.digest());
      }
    };
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }
}
