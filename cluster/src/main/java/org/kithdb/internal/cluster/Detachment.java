package org.kithdb.internal.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.engine.Replica;

/** Turns a stopped member's folder into an ordinary database. */
public final class Detachment {
  private Detachment() {}

  /**
   * Where a member's log ended. The later term has more of what was acknowledged, even with fewer
   * commits, since a deposed leader's last ones may never have reached a majority.
   */
  public record End(long term, long commit) {}

  /**
   * Applies all of its log, since it cannot know which of the last entries a majority had, and an
   * acknowledged commit must not be lost.
   */
  public static End run(Path database, Options options) throws IOException {
    var folder = new MemberFolder(database);
    if (Files.notExists(folder.root())) {
      throw new KithException(database + " belongs to no cluster's member. Check the path.");
    }
    // It has none if it was stopped while it waited for its cluster.
    Optional<MemberFolder.Identity> identity = folder.identity();
    End end;
    try (var replica = new Replica(database, options, _ -> {})) {
      long term = identity.isPresent() ? applyLog(folder, identity.get(), replica) : 0;
      end = new End(term, replica.lastCommit());
    }
    folder.delete();
    return end;
  }

  /** Returns the last entry's term. */
  private static long applyLog(MemberFolder folder, MemberFolder.Identity identity, Replica replica)
      throws IOException {
    folder.advanceTo(MemberFolder.Stage.DETACHING);
    var applier = new LogApplier(replica, new ReplicatedUsers(folder));
    Watermarks checkpointed = replica.checkpointed();
    var term = new AtomicLong(checkpointed.raftTerm());
    new RaftLogFiles(folder, identity.group())
        .forEach(
            entry -> {
              // A crash just after a snapshot's arrival leaves the entries that it has overruled.
              if (entry.getIndex() > checkpointed.raftIndex() && entry.getTerm() >= term.get()) {
                applier.apply(entry);
                term.set(entry.getTerm());
              }
            });
    return term.get();
  }
}
