package org.kithdb.internal.cluster;

import java.io.IOException;
import java.nio.file.Path;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.engine.Replica;

/** Turns a stopped member's folder into an ordinary database. */
public final class Detachment {
  private Detachment() {}

  /**
   * Applies all of its log, since it cannot know which of the last entries a majority had, and an
   * acknowledged commit must not be lost. Returns the last commit.
   */
  public static long run(Path database, Options options) throws IOException {
    var folder = new MemberFolder(database);
    MemberFolder.Identity identity =
        folder
            .identity()
            .orElseThrow(
                () ->
                    new KithException(
                        database + " belongs to no cluster's member. Check the path."));
    long commit;
    try (var replica = new Replica(database, options, _ -> {})) {
      folder.advanceTo(MemberFolder.Stage.DETACHING);
      var applier = new LogApplier(replica, new ReplicatedUsers(folder));
      long checkpointed = replica.checkpointed().raftIndex();
      var log = new RaftLogFiles(folder, identity.group());
      log.trimTornEntry();
      log.forEach(
          entry -> {
            if (entry.getIndex() > checkpointed) {
              applier.apply(entry);
            }
          });
      commit = replica.lastCommit();
    }
    folder.delete();
    return commit;
  }
}
