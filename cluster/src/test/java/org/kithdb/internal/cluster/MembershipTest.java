package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;
import static org.kithdb.internal.cluster.TestCluster.await;
import static org.kithdb.internal.cluster.TestCluster.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.file.PathUtils;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.spi.Cluster;

@Timeout(value = 180, threadMode = SEPARATE_THREAD)
class MembershipTest {
  private static final String NOTES = "MATCH (n:Note) RETURN count(n)";

  @TempDir Path folder;
  @AutoClose private TestCluster cluster;

  @BeforeEach
  void prepare() {
    cluster = new TestCluster(folder);
  }

  @Test
  void aNewAndALongAbsentMemberCatchUpFromSnapshotsWhileWritesGoOn() throws IOException {
    cluster.start("a", "b", "c");
    String absent = cluster.follower().self().name();
    cluster.stop(absent);
    ClusterMember leader = cluster.leader();
    Path firstLog = cluster.logFiles(leader.self().name()).getFirst();
    var written = new AtomicLong();
    var going = new AtomicBoolean(true);
    try (var client = KithClient.connect(leader.self().url())) {
      for (int i = 0; i < 20; i++, written.incrementAndGet()) {
        client.call("note", Map.of("text", i + "x".repeat(1 << 20)));
      }
      var writer =
          CompletableFuture.runAsync(
              () -> {
                for (; going.get(); written.incrementAndGet()) {
                  client.call("note", Map.of("text", "x"));
                  Pause.nanos(20_000_000);
                }
              },
              Thread.ofPlatform()::start);
      leader.replica().database().checkpoint();
      await(
          "the log has been cut",
          () -> !cluster.logFiles(leader.self().name()).getFirst().toString().contains("_2-"));
      assertThat(firstLog.toString()).endsWith("_2");

      cluster.start(absent);
      var added = cluster.launch("d");
      leader.add("d", cluster.peer("d").address());
      added.join().serving().join();
      going.set(false);
      writer.join();
    }

    assertThat(cluster.leader().members())
        .extracting(Cluster.Member::name)
        .containsExactly("a", "b", "c", "d");
    for (String name : List.of(absent, "d")) {
      await(
          name + " has caught up",
          () -> cluster.running.get(name).self().commit().equals(leader.self().commit()));
      assertThat(query(cluster.running.get(name), NOTES)).containsExactly(written.get());
    }
  }

  @Test
  void aRemovedMemberStopsAndNoRemovalMayCostTheMajority() {
    cluster.start("a", "b", "c");
    ClusterMember first = cluster.leader();
    String name = first.self().name();
    ClusterMember down = cluster.follower();
    cluster.stop(down.self().name());
    String other = cluster.follower().self().name();
    assertThatThrownBy(() -> first.remove(other)).hasMessageContaining("no majority");
    assertThatThrownBy(() -> first.remove("z")).hasMessageContaining("has no member z");
    cluster.start(down.self().name());

    cluster.leader().transfer(name);
    assertThatThrownBy(() -> cluster.leader().remove(name)).hasMessageContaining("does not lead");
    cluster.leader().remove(name);

    assertThat(first.halted().join()).hasMessageContaining("removed from the cluster");
    cluster.stop(name);
    query(cluster.leader(), "CREATE (:Note)");
    assertThat(cluster.leader().members()).hasSize(2);
  }

  @Test
  void aMemberWhoseFolderWasLostComesBackOnlyEmptyAndAsANewOne() throws IOException {
    cluster.start("a", "b", "c");
    query(cluster.leader(), "CREATE (:Note)");
    String name = cluster.follower().self().name();
    cluster.stop(name);
    PathUtils.deleteDirectory(cluster.folder(name));
    try (Database other = Database.open(cluster.folder(name))) {
      other.update(tx -> tx.createNode("Other", Map.of()));
    }

    assertThatThrownBy(() -> cluster.start(name))
        .hasMessageContainingAll(
            "holds another database",
            "Member " + name + " can join that cluster only from an empty folder");
    try (Database other = Database.open(cluster.folder(name))) {
      assertThat(other.<Long>read(tx -> tx.nodes("Other").count())).isOne();
    }

    PathUtils.deleteDirectory(cluster.folder(name));
    assertThatThrownBy(() -> cluster.start(name))
        .hasMessageContaining("kith cluster remove " + name);

    cluster.leader().remove(name);
    var again = cluster.launch(name);
    cluster.leader().add(name, cluster.peer(name).address());
    again.join().serving().join();
    assertThat(query(cluster.running.get(name), NOTES)).containsExactly(1L);
  }

  @Test
  void aMemberOfAnotherClusterOrNameIsRefused(@TempDir Path elsewhere) throws IOException {
    try (var other = new TestCluster(elsewhere)) {
      other.start("a", "b", "c");
      cluster.start("a", "b", "c");
      assertThatThrownBy(() -> cluster.leader().add("d", other.peer("a").address()))
          .hasMessageContaining(
              "Member d, at %s, holds another database", other.peer("a").address());
    }
    cluster.stop("c");

    for (String stranger : List.of("b", "c")) {
      PathUtils.deleteDirectory(cluster.folder("c"));
      Files.move(elsewhere.resolve(stranger), cluster.folder("c"));
      assertThatThrownBy(() -> cluster.start("c"))
          .hasMessageContaining(
              stranger.equals("b")
                  ? "belongs to member b, and not to c"
                  : "holds another database");
    }
  }

  @Test
  void aMemberCannotBeAddedUnderAnotherName() {
    cluster.start("a", "b", "c");
    String alias = "127.0.0.1:" + cluster.peer("b").port();

    assertThatThrownBy(() -> cluster.leader().add("d", alias))
        .hasMessageContaining("The member at %s is b, and not d", alias);
    ClusterMember leader = cluster.leader();
    var _ = cluster.launch("d").join();
    assertThatThrownBy(() -> leader.add("e", cluster.peer("d").address()))
        .hasMessageContaining("is d, and not e");
    assertThat(leader.members()).hasSize(3);
  }

  @Test
  void anAdvertisedHostThatNoClientCouldDialIsRefused() {
    List<Peer> peers = List.of(cluster.peer("a"));
    for (String host : List.of("one:7474", "http://one", "my_host", "::1", "")) {
      assertThatThrownBy(() -> new ClusterConfig("a", peers, null, host, null))
          .hasMessageContaining("which is no host");
    }
    assertThat(new ClusterConfig("a", peers, null, "[::1]", null).advertisedHost()).isNotNull();
  }

  @Test
  void aMemberOfAnotherProtocolIsRefusedByName() throws IOException {
    Peer newer = cluster.peer("a");
    var config = new ClusterConfig("a", List.of(newer), null, null, null);
    var settings = new RaftSettings(config, folder.resolve("newer"));
    try (var calls = new PeerCalls(settings);
        var raft = new Raft(newer, RaftGroupId.randomId(), settings, calls)) {
      raft.start(
          new BaseStateMachine() {
            @Override
            public CompletableFuture<Message> queryStale(Message question, long index) {
              return CompletableFuture.completedFuture(
                  Message.valueOf(
                      Json.write(new Profile(99, "9.0", true, List.of(), 0, null, null))));
            }
          },
          List.of(newer));

      assertThatThrownBy(() -> cluster.start("b"))
          .hasMessageContaining("Member a runs Kith 9.0, with cluster protocol 99");
    }
  }

  @Test
  void theLastMemberIsDetachedWithAllOfItsLogAndFoundsANewCluster(@TempDir Path crashed)
      throws IOException {
    cluster.start("a", "b", "c");
    String name = cluster.leader().self().name();
    query(cluster.leader(), "UNWIND range(1, 5) AS i CREATE (:Note)");
    // As a kill leaves it: no checkpoint has the notes.
    PathUtils.copyDirectory(cluster.folder(name), crashed);
    cluster.close();
    for (String member : TestCluster.NAMES) {
      PathUtils.deleteDirectory(cluster.folder(member));
    }
    PathUtils.copyDirectory(crashed, cluster.folder("c"));
    assertThatThrownBy(() -> Database.open(cluster.folder("c")))
        .hasMessageContaining("kith cluster detach");
    assertThatThrownBy(
            () -> Database.open(cluster.folder("c"), Options.defaults().withReadOnly(true)))
        .hasMessageContaining("kith cluster detach");
    assertThatThrownBy(() -> Database.compact(cluster.folder("c")))
        .hasMessageContaining("kith cluster detach");

    Detachment.End end = Detachment.run(cluster.folder("c"), Options.defaults());
    assertThat(end.commit()).isOne();
    assertThat(end.term()).isPositive();

    cluster.start("a", "b", "c");
    assertThat(query(cluster.running.get("a"), NOTES)).containsExactly(5L);
  }

  @Test
  void aFolderThatNeverFoundItsClusterCanBeDetached() throws IOException {
    Database.open(folder).close();
    new MemberFolder(folder).create();

    assertThat(Detachment.run(folder, Options.defaults())).isEqualTo(new Detachment.End(0, 0));

    Database.open(folder).close();
  }
}
