package org.kithdb.acid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** Three members, each a process of its own, and the faults that a test can bring on them. */
public final class Trio implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration CALL_TIME = Duration.ofSeconds(20);

  public enum Fault {
    KILL,
    KILL_ALL,
    PAUSE,
    ISOLATE,
    /** One link loses one direction, so two members disagree on whether the third is there. */
    CUT_ONE_WAY,
    FULL_DISK,
    /** A member is removed, loses its folder, and is added again. */
    REPLACE,
    TRANSFER;

    /** Whether the others must go on committing while it lasts. */
    public boolean sparesAMajority() {
      return this != KILL_ALL && this != CUT_ONE_WAY;
    }
  }

  private final List<MemberProcess> members;
  private final Network network;
  private final boolean acknowledgesEarly;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Set<MemberProcess> struck = new HashSet<>();

  public Trio(Path folder, boolean acknowledgesEarly) throws IOException {
    this.acknowledgesEarly = acknowledgesEarly;
    members =
        Stream.of("a", "b", "c")
            .map(name -> new MemberProcess(name, folder.resolve(name)))
            .toList();
    network = new Network(members);
  }

  public List<String> boltUrls() {
    return members.stream().map(member -> "bolt://localhost:" + member.boltPort).toList();
  }

  public List<Path> folders() {
    return members.stream().map(member -> member.folder).toList();
  }

  /** Brings a fault on the leader or on any member, runs {@code meanwhile}, and ends the fault. */
  public void suffer(Fault fault, boolean onLeader, RandomGenerator random, Runnable meanwhile)
      throws IOException {
    await("there is a leader", () -> leader().isPresent());
    MemberProcess any = members.get(random.nextInt(members.size()));
    MemberProcess victim = onLeader ? leader().orElse(any) : any;
    List<MemberProcess> others = members.stream().filter(member -> member != victim).toList();
    MemberProcess other = others.get(random.nextInt(others.size()));
    struck.addAll(fault == Fault.KILL_ALL ? members : List.of(victim));
    switch (fault) {
      case KILL, KILL_ALL -> struck.parallelStream().forEach(MemberProcess::kill);
      case PAUSE -> victim.pause();
      case ISOLATE ->
          others.forEach(
              member -> {
                network.cut(victim, member);
                network.cut(member, victim);
              });
      case CUT_ONE_WAY -> network.cut(victim, other);
      case FULL_DISK -> victim.fillDisk(random.nextLong(1 << random.nextInt(18)));
      case REPLACE -> {
        change("remove", victim, () -> others.stream().allMatch(member -> lacks(member, victim)));
        victim.kill();
        PathUtils.deleteDirectory(victim.folder);
      }
      case TRANSFER -> change("transfer", other, () -> leader().equals(Optional.of(other)));
    }
    meanwhile.run();
    struck.clear();
    switch (fault) {
      case KILL, KILL_ALL, TRANSFER -> {}
      case PAUSE -> victim.resume();
      case ISOLATE, CUT_ONE_WAY -> network.heal();
      case FULL_DISK -> victim.freeDisk();
      case REPLACE -> change("add", victim, () -> isHealthy(victim));
    }
  }

  /** Waits, and meanwhile starts each member that is down and is not meant to be. */
  public void await(String what, BooleanSupplier condition) {
    String list =
        members.stream().map(it -> it.name + "=" + it.address()).collect(Collectors.joining(","));
    for (long start = System.nanoTime();
        !condition.getAsBoolean();
        LockSupport.parkNanos(100_000_000)) {
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .as("waiting until " + what)
          .isLessThan(PATIENCE);
      for (MemberProcess member : members) {
        if (!struck.contains(member)) {
          Uncheck.run(() -> member.revive(list, acknowledgesEarly));
        }
      }
    }
  }

  private void change(String action, MemberProcess member, BooleanSupplier isDone) {
    String body =
        action.equals("add")
            ? "{\"name\": \"%s\", \"address\": \"%s\"}".formatted(member.name, member.address())
            : "{\"name\": \"%s\"}".formatted(member.name);
    await(
        action + " " + member.name + " is done",
        () -> {
          // Nothing is asked of a member that is yet to be started.
          if (!action.equals("add") || member.isRunning()) {
            leader().ifPresent(leader -> call(leader, "/v1/cluster/" + action, body));
          }
          return isDone.getAsBoolean();
        });
  }

  private boolean lacks(MemberProcess asked, MemberProcess gone) {
    String listed = call(asked, "/v1/cluster", null);
    return listed.contains(asked.address()) && !listed.contains(gone.address());
  }

  private boolean isHealthy(MemberProcess member) {
    return call(member, "/health", null).contains("\"ok\"");
  }

  private Optional<MemberProcess> leader() {
    return members.stream()
        .filter(member -> call(member, "/health", null).contains("\"leader\""))
        .findFirst();
  }

  /** The body of the answer, or nothing if there is none. */
  private String call(MemberProcess member, String path, String json) {
    var request =
        HttpRequest.newBuilder(URI.create("http://localhost:" + member.httpPort + path))
            .timeout(CALL_TIME);
    if (json != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(json));
    }
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .handle((response, failure) -> failure == null ? response.body() : "")
        .join();
  }

  /** Kills them all. */
  @Override
  public void close() {
    members.forEach(MemberProcess::kill);
    network.close();
    http.close();
  }
}
