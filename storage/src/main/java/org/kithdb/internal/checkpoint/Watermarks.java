package org.kithdb.internal.checkpoint;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.value.Encoder;

/**
 * How far a checkpoint agrees with what is kept outside it.
 *
 * @param raftTerm with {@code raftIndex}, the last entry of a cluster's log that it holds, or zero
 */
public record Watermarks(long raftTerm, long raftIndex, List<PendingChanges> searchIndexes) {
  public static final Watermarks NONE = new Watermarks(0, 0, List.of());

  /** The nodes or edges that have changed since the commit that a search index has seen. */
  public record PendingChanges(int index, long indexedCommit, List<Long> ids) {}

  Encoder write(Encoder out) {
    out.putLong(raftTerm).putLong(raftIndex).putInt(searchIndexes.size());
    for (PendingChanges changes : searchIndexes) {
      out.putInt(changes.index).putLong(changes.indexedCommit).putInt(changes.ids.size());
      changes.ids.forEach(out::putLong);
    }
    return out;
  }

  static Watermarks read(ByteBuffer in) {
    return new Watermarks(
        in.getLong(),
        in.getLong(),
        Stream.generate(() -> readChanges(in)).limit(in.getInt()).toList());
  }

  private static PendingChanges readChanges(ByteBuffer in) {
    return new PendingChanges(
        in.getInt(), in.getLong(), Stream.generate(in::getLong).limit(in.getInt()).toList());
  }
}
