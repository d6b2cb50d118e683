package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.kithdb.Options;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.procedure.Procedure;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

/** Members in this process, on free loopback ports. */
final class TestCluster implements AutoCloseable {
  static final List<String> NAMES = List.of("a", "b", "c");
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  record Note(String text) {}

  final Map<String, ClusterMember> running = new ConcurrentHashMap<>();
  Function<String, MutualTls> tls = _ -> null;

  private final Path root;
  private final Map<String, Peer> peers = new ConcurrentHashMap<>();

  TestCluster(Path root) {
    this.root = root;
  }

  Path folder(String name) {
    return root.resolve(name);
  }

  List<Path> logFiles(String member) {
    try (Stream<Path> files = Files.walk(new MemberFolder(folder(member)).log())) {
      return files
          .filter(file -> LogSegmentPath.matchLogSegment(file) != null)
          .sorted(Comparator.comparing(file -> LogSegmentPath.matchLogSegment(file).getStartEnd()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Peer peer(String name) {
    return peers.computeIfAbsent(name, _ -> new Peer(name, "localhost", FreePorts.next()));
  }

  /** Starts some members side by side, and waits until all serve. */
  void start(String... names) {
    Stream.of(names).map(this::launch).toList().forEach(member -> member.join().serving().join());
  }

  CompletableFuture<ClusterMember> launch(String name) {
    List<Peer> list =
        Stream.concat(NAMES.stream(), Stream.of(name)).distinct().map(this::peer).toList();
    var config = new ClusterConfig(name, list, null, null, tls.apply(name));
    var options =
        new ServerOptions()
            .port(0)
            .procedure(
                new Procedure.Write<>(
                    "note",
                    "Adds a note.",
                    Note.class,
                    Note.class,
                    _ ->
                        (tx, note) -> {
                          tx.createNode("Note", Map.of("text", note.text));
                          return List.of(note);
                        }))
            .procedure(
                new Procedure.Read<>(
                    "echo",
                    "Returns a text, once there are notes.",
                    Note.class,
                    Note.class,
                    schema -> {
                      var _ = schema.table("Note");
                      return (_, note) -> List.of(note);
                    }));
    return CompletableFuture.supplyAsync(
        () -> {
          ClusterMember member =
              Uncheck.get(
                  () -> ClusterMember.start(folder(name), Options.defaults(), options, config));
          running.put(name, member);
          return member;
        },
        Thread.ofPlatform().daemon()::start);
  }

  void stop(String name) {
    Uncheck.run(running.remove(name)::close);
  }

  /** Waits for a leader that every running member knows, and that knows them. */
  ClusterMember leader() {
    await(
        "all follow one leader",
        () ->
            running.values().stream()
                    .allMatch(
                        member ->
                            member.members().stream()
                                    .filter(
                                        it ->
                                            running.containsKey(it.name())
                                                && it.url() != null
                                                && (it.role() == Cluster.State.LEADER
                                                    || it.role() == Cluster.State.FOLLOWER))
                                    .count()
                                == running.size())
                && withRole(Cluster.State.LEADER).filter(ClusterMember::leads).count() == 1);
    return withRole(Cluster.State.LEADER).findFirst().orElseThrow();
  }

  ClusterMember follower() {
    var _ = leader();
    return withRole(Cluster.State.FOLLOWER).findFirst().orElseThrow();
  }

  private Stream<ClusterMember> withRole(Cluster.State role) {
    return running.values().stream().filter(member -> member.self().role() == role);
  }

  /** Runs a statement on one member, with no routing, and returns the first column. */
  static List<Object> query(ClusterMember member, String statement) {
    try (Driver driver = GraphDatabase.driver(member.self().boltUrl());
        var session = driver.session()) {
      return session.run(statement).list(row -> row.get(0).asObject());
    }
  }

  static HttpResponse<String> http(ClusterMember member, String path, String json) {
    var request = HttpRequest.newBuilder(URI.create(member.self().url() + path));
    if (json != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(json));
    }
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    }
  }

  static void await(String what, BooleanSupplier condition) {
    assertThat(Pause.until(condition, PATIENCE)).as("waiting until " + what).isTrue();
  }

  @Override
  public void close() {
    // The leader last, or each would hand over to the next.
    running.keySet().stream()
        .sorted(
            Comparator.comparing(name -> running.get(name).self().role() == Cluster.State.LEADER))
        .toList()
        .forEach(this::stop);
  }
}
