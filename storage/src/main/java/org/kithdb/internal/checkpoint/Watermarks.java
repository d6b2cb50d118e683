package org.kithdb.internal.checkpoint;

import java.nio.ByteBuffer;
import org.kithdb.internal.value.Encoder;

/**
 * How far a checkpoint agrees with what is kept outside it. An unused int follows it in the file.
 *
 * @param raftTerm with {@code raftIndex}, the last entry of a cluster's log that it holds, or zero
 */
public record Watermarks(long raftTerm, long raftIndex) {
  public static final Watermarks NONE = new Watermarks(0, 0);

  Encoder write(Encoder out) {
    return out.putLong(raftTerm).putLong(raftIndex).putInt(0);
  }

  static Watermarks read(ByteBuffer in) {
    var marks = new Watermarks(in.getLong(), in.getLong());
    int _ = in.getInt();
    return marks;
  }
}
