package org.kithdb.internal.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.engine.Replica;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches a snapshot from the leader, and puts it in the place of this member's graph. */
record SnapshotInstaller(
    MemberFolder folder, Raft raft, PeerCalls peers, ReplicatedGraph graph, ReplicatedUsers users) {
  private static final Logger LOG = LoggerFactory.getLogger(SnapshotInstaller.class);

  /** Downloads a snapshot that holds at least this entry. A failure has changed nothing. */
  void download(Peer leader, long index) throws IOException {
    LOG.info("Member {} is fetching a snapshot from {}.", raft.self.name(), leader.name());
    SnapshotSource.Offer offer = askForOffer(leader, index);
    while (offer.files().isEmpty()) {
      Pause.briefly();
      // It may never manage to make one, which must not keep this member from the next leader's.
      Peer now = raft.leader();
      if (now != null && !now.name().equals(leader.name())) {
        throw new IOException("it no longer leads");
      }
      offer = askForOffer(leader, index);
    }
    MemberFolder.clear(folder.incoming());
    Files.createDirectories(folder.incoming());
    for (String file : offer.files()) {
      if (!file.matches("\\w[\\w.-]*")) {
        throw new IOException("A snapshot has no file of that name.");
      }
      try (OutputStream out = Files.newOutputStream(folder.incoming().resolve(file))) {
        ByteString chunk = read(leader, offer, file, 0);
        for (long offset = 0; !chunk.isEmpty(); chunk = read(leader, offer, file, offset)) {
          chunk.writeTo(out);
          offset += chunk.size();
        }
      }
    }
  }

  private SnapshotSource.Offer askForOffer(Peer leader, long index) throws IOException {
    var question = new Question(Question.Kind.SNAPSHOT, index, "", 0);
    return Json.read(peers.ask(leader, raft.group, question), SnapshotSource.Offer.class);
  }

  private ByteString read(Peer leader, SnapshotSource.Offer offer, String file, long offset)
      throws IOException {
    return peers.ask(
        leader, raft.group, new Question(Question.Kind.READ, offer.index(), file, offset));
  }

  /**
   * Verifies what was downloaded, installs it durably, and returns the last entry that it holds.
   */
  Watermarks install() throws IOException {
    users.importFrom(folder.incoming());
    Watermarks installed =
        graph.replace(() -> Replica.install(folder.database(), folder.incoming()));
    MemberFolder.clear(folder.incoming());
    LOG.info(
        "Member {} has the graph as of commit {}.", raft.self.name(), graph.replica().lastCommit());
    return installed;
  }
}
