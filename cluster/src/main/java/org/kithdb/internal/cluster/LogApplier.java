package org.kithdb.internal.cluster;

import java.nio.ByteBuffer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.engine.Replica;

/** Applies the committed entries of the cluster's log, in order, to one opening of a replica. */
final class LogApplier {
  private final Replica replica;
  private final ReplicatedUsers users;
  private final GroupAssembly assembly = new GroupAssembly();
  private long bytes;

  LogApplier(Replica replica, ReplicatedUsers users) {
    this.replica = replica;
    this.users = users;
  }

  /**
   * Passes over what the replica has already, which includes the commits that it made as leader.
   */
  void apply(LogEntryProto logged) {
    if (!logged.hasStateMachineLogEntry()) {
      return;
    }
    switch (Entry.of(logged)) {
      case Entry.Barrier _ -> {}
      case Entry.Users change -> users.apply(logged.getIndex(), change);
      case Entry.Piece piece -> {
        ByteBuffer records = piece.term() == logged.getTerm() ? assembly.add(piece) : null;
        if (records != null && piece.lastCommit() > replica.lastCommit()) {
          replica.replay(piece.firstCommit(), records);
        } else if (records != null) {
          replica.awaitVisible(piece.lastCommit());
        }
      }
    }
    bytes += logged.getSerializedSize();
    if (assembly.isBetweenGroups(logged.getTerm())) {
      replica.reached(new Watermarks(logged.getTerm(), logged.getIndex()), bytes);
      bytes = 0;
    }
  }
}
