package org.kithdb.internal.cluster;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.kithdb.error.UnsupportedFormatException;

/**
 * An entry of the cluster's log. Its first byte is its kind, and its numbers are little-endian.
 *
 * <pre>
 * 0 barrier
 * 1 piece    i64 term, i64 first commit, i32 commits, i32 length, i32 offset, bytes to the end
 * 2 users    i64 index of the users that it replaces, UTF-8 lines to the end
 * </pre>
 */
sealed interface Entry {
  byte BARRIER = 0;
  byte PIECE = 1;
  byte USERS = 2;

  /** Changes nothing. A member that has applied it has all that was committed before it. */
  record Barrier() implements Entry {}

  /**
   * A part of the log records of some commits.
   *
   * @param term the term of the leader that made them. In any other, the entry is void
   * @param length the size of all the records, of which {@code bytes} start at {@code offset}
   */
  record Piece(long term, long firstCommit, int commits, int length, int offset, ByteString bytes)
      implements Entry {
    long lastCommit() {
      return firstCommit + commits - 1;
    }

    boolean isLast() {
      return offset + bytes.size() == length;
    }
  }

  /**
   * All the users, as lines of a users file. It is void unless those at {@code base} are in force.
   */
  record Users(long base, List<String> lines) implements Entry {}

  default ByteString encode() {
    ByteBuffer head = ByteBuffer.allocate(32).order(LITTLE_ENDIAN);
    ByteString tail =
        switch (this) {
          case Barrier _ -> {
            head.put(BARRIER);
            yield ByteString.EMPTY;
          }
          case Piece(
                  long term,
                  long firstCommit,
                  int commits,
                  int length,
                  int offset,
                  var bytes) -> {
            head.put(PIECE)
                .putLong(term)
                .putLong(firstCommit)
                .putInt(commits)
                .putInt(length)
                .putInt(offset);
            yield bytes;
          }
          case Users(long base, List<String> lines) -> {
            head.put(USERS).putLong(base);
            yield ByteString.copyFromUtf8(String.join("\n", lines));
          }
        };
    return ByteString.copyFrom(head.flip()).concat(tail);
  }

  static Entry of(LogEntryProto logged) {
    ByteString data = logged.getStateMachineLogEntry().getLogData();
    ByteBuffer in = data.asReadOnlyByteBuffer().slice().order(LITTLE_ENDIAN);
    return switch (in.get()) {
      case BARRIER -> new Barrier();
      case PIECE ->
          new Piece(
              in.getLong(),
              in.getLong(),
              in.getInt(),
              in.getInt(),
              in.getInt(),
              data.substring(in.position()));
      case USERS ->
          new Users(in.getLong(), data.substring(in.position()).toStringUtf8().lines().toList());
      default ->
          throw new UnsupportedFormatException(
              "Entry %d of the cluster's log is of a kind that this release does not know. Upgrade this member."
                  .formatted(logged.getIndex()));
    };
  }
}
