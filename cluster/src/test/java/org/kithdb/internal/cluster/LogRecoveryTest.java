package org.kithdb.internal.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;
import static org.kithdb.internal.cluster.TestCluster.await;
import static org.kithdb.internal.cluster.TestCluster.query;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Options;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.engine.Replica;
import org.kithdb.internal.server.spi.Cluster;

/** What a crash, a full disk or a lost lead can leave in a member's log. */
@Timeout(value = 180, threadMode = SEPARATE_THREAD)
class LogRecoveryTest {
  private static final String NOTES = "MATCH (n:Note) RETURN count(n)";

  /** More entries than the others will have added by their checkpoint. */
  private static final int OVERRULED = 2000;

  @TempDir Path folder;
  @TempDir Path staged;
  @AutoClose private TestCluster cluster;

  @BeforeEach
  void prepare() {
    cluster = new TestCluster(folder);
  }

  @Test
  void aTornLastEntryIsCutOffAndDamageIsRefused() throws IOException {
    cluster.start("a", "b", "c");
    String name = cluster.follower().self().name();
    query(cluster.leader(), "CREATE (:Note {text: 'damaged'})");
    query(cluster.running.get(name), NOTES);
    cluster.stop(name);
    Path log = cluster.logFiles(name).getLast();
    byte[] whole = Files.readAllBytes(log);

    byte[] damaged = whole.clone();
    damaged[new String(whole, ISO_8859_1).indexOf("damaged")]++;
    Files.write(log, damaged);
    assertThatThrownBy(() -> cluster.start(name))
        .hasMessageContainingAll("cannot open the cluster's log", "checksum");

    byte[] torn = Arrays.copyOf(whole, whole.length + 4096);
    torn[whole.length] = 100;
    torn[whole.length + 1] = 8;
    Files.write(log, torn);
    cluster.start(name);
    assertThat(query(cluster.running.get(name), NOTES)).containsExactly(1L);
  }

  @Test
  void aLogThatLacksASegmentIsRefusedAndKept() throws IOException {
    cluster.start("a", "b", "c");
    // Each term has a segment.
    cluster.leader().transfer("b");
    query(cluster.leader(), "CREATE (:Note)");
    cluster.leader().transfer("c");
    query(cluster.running.get("a"), NOTES);
    cluster.stop("a");
    Files.delete(cluster.logFiles("a").get(1));
    List<Path> left = cluster.logFiles("a");

    assertThatThrownBy(() -> cluster.start("a"))
        .hasMessageContainingAll("cannot open the cluster's log", "lacks entry");

    assertThat(cluster.logFiles("a")).isEqualTo(left);
  }

  @Test
  void membersWhoseDisksFilledAsTheyVotedStartAgainInALaterTerm() throws IOException {
    cluster.start("a", "b", "c");
    query(cluster.leader(), "CREATE (:Note)");
    cluster.close();
    Files.writeString(cluster.logFiles("a").getLast().resolveSibling("raft-meta"), "");
    Files.writeString(
        cluster.logFiles("b").getLast().resolveSibling("raft-meta"), "#\nterm=1\nvot");

    cluster.start("a", "b", "c");

    query(cluster.leader(), "CREATE (:Note)");
    assertThat(query(cluster.follower(), NOTES)).containsExactly(2L);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, OVERRULED})
  void aMemberThatCrashedJustAfterInstallingASnapshotGoesOnFromIt(int overruled)
      throws IOException {
    String name = leaveBehind(overruled);
    Watermarks snapshot = cluster.leader().replica().stageCheckpoint(staged);
    assertThat(entries(name).getLast().getIndex() > snapshot.raftIndex()).isEqualTo(overruled > 0);
    Replica.install(cluster.folder(name), staged);

    requireItCompletesAMajority(name);
  }

  @Test
  void aSnapshotEndsTheEntriesThatItOverrules() throws IOException {
    String name = leaveBehind(OVERRULED);
    LogEntryProto overruled = entries(name).getLast();
    assertThat(overruled.getIndex()).isGreaterThan(checkpoint(cluster.leader()).raftIndex());

    requireItCompletesAMajority(name);

    cluster.stop(name);
    assertThat(entries(name))
        .as("what it would send others as their leader")
        .allMatch(entry -> entry.getTerm() > overruled.getTerm());
  }

  @Test
  void detachingAppliesNoEntryThatASnapshotHasOverruled() throws IOException {
    String name = leaveBehind(OVERRULED);
    Watermarks snapshot = cluster.leader().replica().stageCheckpoint(staged);
    Replica.install(cluster.folder(name), staged);

    assertThat(Detachment.run(cluster.folder(name), Options.defaults()))
        .isEqualTo(new Detachment.End(snapshot.raftTerm(), 1));
  }

  @Test
  void aMemberWhoseCheckpointEndsWhereTheLeadersLogStartsGoesOn() {
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();
    ClusterMember follower = cluster.follower();
    query(leader, NOTES);
    await("it has applied the last entry", () -> checkpoint(follower).equals(checkpoint(leader)));
    String name = follower.self().name();
    cluster.stop(name);
    goOnInALaterTermWithout(name);

    requireItCompletesAMajority(name);
  }

  /** Stops a member that then needs a snapshot, and gives it entries that nobody else has. */
  private String leaveBehind(int overruled) throws IOException {
    cluster.start("a", "b", "c");
    String name = cluster.follower().self().name();
    query(cluster.running.get(name), NOTES);
    cluster.stop(name);
    query(cluster.leader(), NOTES);
    LogEntryProto barrier = entries(name).getLast();
    File segment = cluster.logFiles(name).getLast().toFile();
    try (var out =
        new SegmentedRaftLogOutputStream(segment, true, 1 << 20, 0, ByteBuffer.allocate(1 << 10))) {
      for (int i = 1; i <= overruled; i++) {
        out.write(barrier.toBuilder().setIndex(barrier.getIndex() + i).build());
      }
    }
    goOnInALaterTermWithout(name);
    return name;
  }

  /** The others commit one note, and keep only the new term's entries. */
  private void goOnInALaterTermWithout(String absent) {
    cluster.close();
    cluster.start(
        TestCluster.NAMES.stream().filter(name -> !name.equals(absent)).toArray(String[]::new));
    query(cluster.leader(), "CREATE (:Note)");
    cluster.running.forEach(
        (name, member) ->
            await(
                "the log has been cut",
                () -> {
                  query(member, NOTES);
                  var _ = checkpoint(member);
                  return cluster.logFiles(name).size() == 1;
                }));
  }

  private static Watermarks checkpoint(ClusterMember member) {
    member.replica().database().checkpoint();
    return member.replica().checkpointed();
  }

  private void requireItCompletesAMajority(String name) {
    cluster.start(name);
    var _ = cluster.leader();
    ClusterMember member = cluster.running.get(name);
    await("it has the note", () -> member.replica().lastCommit() == 1);
    cluster.stop(
        cluster.running.values().stream()
            .map(ClusterMember::self)
            .filter(it -> it.role() == Cluster.State.FOLLOWER && !it.name().equals(name))
            .findFirst()
            .orElseThrow()
            .name());

    query(cluster.leader(), "CREATE (:Note)");

    assertThat(query(member, NOTES)).containsExactly(2L);
  }

  private List<LogEntryProto> entries(String name) throws IOException {
    var member = new MemberFolder(cluster.folder(name));
    List<LogEntryProto> entries = new ArrayList<>();
    new RaftLogFiles(member, member.identity().orElseThrow().group()).forEach(entries::add);
    return entries;
  }
}
