package org.kithdb.acid.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.kithdb.acid.isolation.History.Entry;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.QueryConfig;
import org.neo4j.driver.RoutingControl;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Clients that keep sending random transactions to the members, and write their history. Each
 * member has its own, so one that has been cut off is asked too, and one that is paused holds up no
 * others.
 *
 * <p>Each writer takes the next number from a counter in the graph, and leaves a receipt. The
 * receipts tell afterwards which commits happened, among them those whose answer was lost.
 */
final class ClusterClients implements AutoCloseable {
  private static final int WRITERS_EACH = 3;
  private static final long UNKNOWN = Long.MAX_VALUE;
  private static final String LAST_NUMBER = "MATCH (c:Counter) RETURN coalesce(max(c.n), 0)";
  private static final String TAKE_NUMBER =
      "MERGE (c:Counter) SET c.n = coalesce(c.n, 0) + 1 CREATE (:Receipt {began: $began}) RETURN c.n - 1";

  final AtomicLong acknowledged = new AtomicLong();

  private final List<Driver> members;
  private final List<CompletableFuture<?>> running = new ArrayList<>();
  private final AtomicLong clock = new AtomicLong();
  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
  private volatile boolean stopped;

  ClusterClients(List<String> urls, long seed) {
    members = urls.stream().map(GraphDatabase::driver).toList();
    var seeds = new SplittableRandom(seed);
    for (Driver member : members) {
      for (int i = 0; i <= WRITERS_EACH; i++) {
        boolean writes = i > 0;
        RandomGenerator random = seeds.split();
        running.add(
            CompletableFuture.runAsync(
                () -> client(member, random, writes), Thread.ofPlatform().daemon()::start));
      }
    }
  }

  private void client(Driver member, RandomGenerator random, boolean writes) {
    while (!stopped) {
      boolean done =
          attempt(member, writes ? Step.ofWriter(random) : Step.ofReader(random), writes);
      if (!done || !writes) {
        LockSupport.parkNanos(random.nextLong(400_000_000));
      }
    }
  }

  private boolean attempt(Driver member, List<Step> steps, boolean writes) {
    long began = clock.incrementAndGet();
    Entry entry = null;
    var mode =
        SessionConfig.builder().withDefaultAccessMode(writes ? AccessMode.WRITE : AccessMode.READ);
    try (Session session = member.session(mode.build())) {
      var view = new BoltGraph.View(session);
      long saw =
          view.tx
              .run(writes ? TAKE_NUMBER : LAST_NUMBER, Map.of("began", began))
              .single()
              .get(0)
              .asLong();
      List<Object> answers = steps.stream().map(step -> step.run(view)).toList();
      entry = new Entry(saw, writes, began, UNKNOWN, steps, answers);
      view.commit();
      entry = new Entry(saw, writes, began, clock.incrementAndGet(), steps, answers);
      acknowledged.addAndGet(writes ? 1 : 0);
      return true;
    } catch (Neo4jException _) {
      return false;
    } finally {
      if (entry != null) {
        entries.add(entry);
      }
    }
  }

  /** Lets each client finish its transaction. */
  void stop() {
    stopped = true;
    running.forEach(CompletableFuture::join);
  }

  /**
   * Has a member read the whole graph, as a part of the history. Returns false if it cannot yet.
   */
  boolean audit(int member) {
    return attempt(members.get(member), Step.everything(), false);
  }

  /** The first column of a statement's rows, on each member. */
  List<List<Object>> askEach(String statement) {
    return members.stream()
        .map(
            member ->
                member
                    .executableQuery(statement)
                    .withConfig(QueryConfig.builder().withRouting(RoutingControl.READ).build())
                    .execute()
                    .records()
                    .stream()
                    .map(row -> row.get(0).asObject())
                    .toList())
        .toList();
  }

  /** The history of what happened. Requires that each acknowledged commit is a part of it. */
  History history() {
    Set<Object> receipts = Set.copyOf(askEach("MATCH (r:Receipt) RETURN r.began").getFirst());
    List<Entry> missing =
        entries.stream()
            .filter(entry -> entry.committed() && !receipts.contains(entry.began()))
            .toList();
    assertThat(missing)
        .as("no acknowledged commit is lost")
        .allMatch(entry -> entry.ended() == UNKNOWN);
    return new History(
        0,
        entries.stream()
            .filter(entry -> !entry.committed() || receipts.contains(entry.began()))
            .toList());
  }

  @Override
  public void close() {
    stopped = true;
    members.forEach(Driver::close);
  }
}
