package org.kithdb.internal.cluster;

import java.nio.ByteBuffer;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Joins pieces into the records of a group of commits. A leader sends each piece only once the last
 * is committed, but may send one again, and a copy may land anywhere later in its term.
 */
final class GroupAssembly {
  private long term;
  private long firstCommit;
  private @Nullable ByteString gathered;

  /** Returns the records if this piece completes them, and passes over a copy. */
  @Nullable ByteBuffer add(Entry.Piece piece) {
    boolean isSameGroup = piece.term() == term && piece.firstCommit() == firstCommit;
    boolean isLaterGroup = piece.term() > term || piece.firstCommit() > firstCommit;
    if (isLaterGroup && piece.offset() == 0) {
      term = piece.term();
      firstCommit = piece.firstCommit();
      gathered = piece.bytes();
    } else if (isSameGroup && gathered != null && piece.offset() == gathered.size()) {
      gathered = gathered.concat(piece.bytes());
    } else {
      return null;
    }
    if (!piece.isLast()) {
      return null;
    }
    ByteBuffer records = gathered.asReadOnlyByteBuffer();
    gathered = null;
    return records;
  }

  /** Whether an entry of this term lies between groups. A group ends with its leader's term. */
  boolean isBetweenGroups(long entryTerm) {
    if (entryTerm > term) {
      gathered = null;
    }
    return gathered == null;
  }
}
