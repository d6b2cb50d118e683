package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;
import static org.kithdb.internal.cluster.TestCluster.await;
import static org.kithdb.internal.cluster.TestCluster.http;
import static org.kithdb.internal.cluster.TestCluster.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.BulkLoad;
import org.kithdb.Database;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.error.StorageException;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.server.Role;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.QueryConfig;
import org.neo4j.driver.exceptions.Neo4jException;

@Timeout(value = 180, threadMode = SEPARATE_THREAD)
class ReplicationTest {
  @TempDir Path folder;
  @AutoClose private TestCluster cluster;

  @BeforeEach
  void prepare() {
    cluster = new TestCluster(folder);
  }

  @Test
  void aDatabaseFoundsTheClusterAndEveryKindOfChangeReachesEveryMember() throws IOException {
    try (BulkLoad load =
        BulkLoad.create(cluster.folder("b"), List.of(Nodes.of("City").key("id", Type.LONG)))) {
      NodeTable cities = load.schema().table("City");
      load.writer().setLong(cities.property("id"), load.addRows(cities, 1), 7);
      load.commit();
    }
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();

    query(leader, "CREATE CONSTRAINT one FOR (p:Page) REQUIRE p.n IS UNIQUE");
    query(leader, "CREATE FULLTEXT INDEX words FOR (p:Page) ON EACH [p.title]");
    // Several pieces, and more than one entry of Ratis can hold.
    query(
        leader,
        "MATCH (c:City) UNWIND range(1, 3000) AS n CREATE (c)-[:HAS]->(:Page {n: n, title: 'page' + n, body: reduce(s = '', i IN range(1, 200) | s + '0123456789')})");
    String id = (String) query(leader, "MATCH (p:Page {n: 42}) RETURN elementId(p)").getFirst();

    for (ClusterMember member : cluster.running.values()) {
      assertThat(query(member, "MATCH (:City {id: 7})-->(p) RETURN sum(size(p.body))"))
          .containsExactly(6_000_000L);
      assertThat(query(member, "SHOW CONSTRAINTS YIELD name")).contains("one");
      assertThat(
              query(
                  member,
                  "CALL db.index.fulltext.queryNodes('words', 'page42') YIELD node RETURN elementId(node)"))
          .containsExactly(id);
      assertThat(member.replica().database().check().faults()).isEmpty();
    }
  }

  @Test
  void aFollowerServesWhatWasJustWrittenAndSendsWritersToTheLeader() {
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();
    ClusterMember follower = cluster.follower();

    assertThatThrownBy(() -> query(follower, "CREATE ()"))
        .isInstanceOfSatisfying(
            Neo4jException.class,
            it -> assertThat(it.code()).isEqualTo("Neo.ClientError.Cluster.NotALeader"));
    var refused = http(follower, "/v1/cypher", "{\"query\": \"CREATE ()\"}");
    assertThat(refused.statusCode()).isEqualTo(421);
    assertThat(refused.body()).contains("\"leader\":\"" + leader.self().url() + "\"");
    assertThat(http(follower, "/health", null).body())
        .contains("\"role\":\"follower\"", "\"lag\":0");
    assertThat(http(leader, "/metrics", null).body())
        .contains("kith_cluster_role{role=\"leader\"} 1.0", "kith_cluster_lag_commits 0.0");

    try (var client = KithClient.connect(follower.self().url());
        Driver reader = GraphDatabase.driver(follower.self().boltUrl());
        var session = reader.session()) {
      try (var tx = client.beginWrite()) {
        tx.call("note", Map.of("text", "first"));
        tx.commit();
      }
      for (long notes = 2; notes < 50; notes++) {
        client.call("note", Map.of("text", "next"));
        assertThat(session.run("MATCH (n:Note) RETURN count(n)").single().get(0).asLong())
            .isEqualTo(notes);
      }
    }
  }

  @Test
  void aFollowerRunsAProcedureWhoseSchemaWasJustCreated() {
    cluster.start("a", "b", "c");
    try (var leader = KithClient.connect(cluster.leader().self().url());
        var follower = KithClient.connect(cluster.follower().self().url())) {
      assertThatThrownBy(() -> follower.call("echo", Map.of("text", "early")))
          .hasMessageContaining("Note");

      leader.call("note", Map.of("text", "first"));

      assertThat(follower.call("echo", Map.of("text", "late")).toString()).contains("late");
    }
  }

  @Test
  void clientsGoOnThroughATransferAndARollingRestartAndNoWriteFails() {
    cluster.start("a", "b", "c");
    var going = new AtomicBoolean(true);
    var written = new AtomicLong();
    try (Driver driver =
            GraphDatabase.driver(cluster.follower().self().boltUrl().replace("bolt", "neo4j"));
        var client = KithClient.connect(cluster.follower().self().url())) {
      var writer =
          CompletableFuture.runAsync(
              () -> {
                for (; going.get(); written.incrementAndGet()) {
                  client.call("note", Map.of("text", "x"));
                }
              },
              Thread.ofPlatform()::start);

      var named = QueryConfig.builder().withDatabase("neo4j").build();
      driver.executableQuery("RETURN 1").execute();
      driver.executableQuery("RETURN 1").withConfig(named).execute();
      String next = cluster.follower().self().name();
      cluster.leader().transfer(next);
      assertThat(cluster.leader().self().name()).isEqualTo(next);
      going.set(false);
      writer.join();

      for (String name : TestCluster.NAMES) {
        cluster.stop(name);
        driver.executableQuery("CREATE (:Note)").withConfig(named).execute();
        client.call("note", Map.of("text", name));
        cluster.start(name);
        var _ = cluster.leader();
      }
    }
    assertThat(query(cluster.follower(), "MATCH (n:Note) RETURN count(n)"))
        .containsExactly(written.get() + 6);
  }

  @Test
  void aMemberAloneAnswersNeitherReadsNorWrites() {
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();
    query(leader, "CREATE (:Note)");
    List<String> others =
        TestCluster.NAMES.stream().filter(name -> !name.equals(leader.self().name())).toList();
    others.forEach(cluster::stop);

    for (String statement : List.of("MERGE (:Note)", "MATCH (n) RETURN n", "CREATE ()")) {
      var answer = http(leader, "/v1/cypher", "{\"query\": \"%s\"}".formatted(statement));
      assertThat(answer.statusCode()).isEqualTo(503);
      assertThat(answer.body()).contains("cannot reach a majority");
    }
    assertThat(http(leader, "/health", null).statusCode()).isEqualTo(503);

    cluster.start(others.getFirst());
    assertThat(query(cluster.leader(), "MATCH (n) RETURN count(n)")).containsExactly(1L);
  }

  @Test
  void aLeaderWhoseCommitIsInDoubtSaysSoAndStartsAgainFromItsCheckpoint() {
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();
    List<String> others =
        TestCluster.NAMES.stream().filter(name -> !name.equals(leader.self().name())).toList();
    query(leader, "CREATE (:Note {text: 'kept'})");
    Database database = leader.replica().database();

    assertThatThrownBy(
            () ->
                database.update(
                    tx -> {
                      tx.createNode("Note", Map.of("text", "lost"));
                      others.forEach(cluster::stop);
                      await(
                          "it has stepped down",
                          () -> leader.self().role() != Cluster.State.LEADER);
                    }))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("may or may not");
    others.forEach(cluster::start);

    query(cluster.leader(), "CREATE (:Note {text: 'later'})");
    assertThat(leader.replica().database()).isNotSameAs(database);
    for (ClusterMember member : cluster.running.values()) {
      assertThat(query(member, "MATCH (n) RETURN n.text"))
          .containsExactlyInAnyOrder("kept", "later");
    }
  }

  @Test
  void aLeaderWhoseGraphHasFailedStopsAndAnotherTakesOver() {
    cluster.start("a", "b", "c");
    ClusterMember leader = cluster.leader();
    Tenure.replication =
        _ -> {
          throw new OutOfMemoryError("no room for a piece");
        };
    try {
      assertThatThrownBy(() -> query(leader, "CREATE (:Note)")).isInstanceOf(Neo4jException.class);
    } finally {
      Tenure.replication = Runnable::run;
    }

    assertThat(leader.halted().join()).hasMessageContaining("no room for a piece");
    cluster.stop(leader.self().name());
    assertThat(query(cluster.leader(), "CREATE (:Note) RETURN 1")).containsExactly(1L);
  }

  @Test
  void usersThatAreChangedOnAnyMemberReachAllAndALostFileComesBack() throws IOException {
    cluster.start("a", "b", "c");
    cluster.stop("c");
    UsersFile.of(cluster.folder("a")).add("ann", Role.ADMIN, "sesame");
    UsersFile.of(cluster.folder("b")).add("bob", Role.READER, "barley");
    awaitUsers("a", "ann", "bob");
    awaitUsers("b", "ann", "bob");
    cluster.start("c");
    awaitUsers("c", "ann", "bob");

    UsersFile.of(cluster.folder("c")).remove("bob");
    awaitUsers("a", "ann");
    Files.delete(UsersFile.of(cluster.folder("a")).path());
    awaitUsers("a", "ann");

    try (var client =
        KithClient.connect(
            cluster.follower().self().url(), ClientOptions.defaults().withUser("ann", "sesame"))) {
      assertThat(client.call("note", Map.of("text", "x")).rows()).hasSize(1);
    }
  }

  private void awaitUsers(String member, String... names) {
    await(
        member + " has " + List.of(names),
        () -> UsersFile.of(cluster.folder(member)).roles().keySet().equals(Set.of(names)));
  }
}
