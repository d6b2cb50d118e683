package org.kithdb.internal.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import org.kithdb.client.CallException;
import org.kithdb.error.KithException;
import org.kithdb.internal.cluster.MemberFolder.Identity;
import org.kithdb.internal.cluster.MemberFolder.Stage;
import org.kithdb.internal.engine.Replica;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.server.ServerOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running member of a cluster: its graph, its part of the log, and its server for clients. */
public final class ClusterMember implements Cluster, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterMember.class);
  private static final long ROUND_NANOS = MILLISECONDS.toNanos(500);

  private final PeerCalls peers;
  private final Raft raft;
  private final ReplicatedUsers users;
  private final Front front;
  private final ReadBarrier barrier;
  private final ReplicatedGraph graph;
  private final SnapshotSource snapshots;
  private final Roster roster;
  private final Membership membership;

  private final CompletableFuture<KithException> halted = new CompletableFuture<>();
  private volatile boolean closed;

  private ClusterMember(Formation formation, Identity identity, ServerOptions server)
      throws IOException {
    ClusterConfig config = formation.config();
    MemberFolder folder = formation.folder();
    peers = formation.peers();
    raft = new Raft(config.self(), identity.group(), formation.settings(), peers);
    users = new ReplicatedUsers(folder);
    front = new Front(server, config);
    barrier = new ReadBarrier(raft);
    graph =
        new ReplicatedGraph(
            () -> new Replica(folder.database(), formation.options(), this),
            raft,
            users,
            front,
            barrier);
    snapshots = new SnapshotSource(folder.outgoing(), graph, users);
    roster = new Roster(raft, peers, this::profile);
    membership =
        new Membership(config, raft, peers, roster, graph, identity.stage() == Stage.FOUNDING);
  }

  /**
   * Starts a member on its own folder, on an empty one, or on a database that is to found a
   * cluster. On an empty one, it first waits until the other members have appeared.
   */
  public static ClusterMember start(
      Path database, Options options, ServerOptions server, ClusterConfig config)
      throws IOException {
    var folder = new MemberFolder(database);
    var settings = new RaftSettings(config, folder.log());
    var peers = new PeerCalls(settings);
    Closeable started = peers;
    try {
      var formation = new Formation(config, folder, options, settings, peers);
      Identity identity = formation.settle();
      var member = new ClusterMember(formation, identity, server);
      started = member;
      member.takePart(folder, identity);
      return member;
    } catch (IOException | RuntimeException e) {
      started.close();
      throw e;
    }
  }

  private void takePart(MemberFolder folder, Identity identity) {
    boolean founds = identity.stage() == Stage.FOUNDING;
    var installer = new SnapshotInstaller(folder, raft, peers, graph, users);
    try {
      new RaftLogFiles(folder, identity.group())
          .recover(GraphStateMachine.termIndex(graph.replica().checkpointed()));
      raft.start(
          new GraphStateMachine(installer, snapshots, this::profile, this::halt),
          founds ? List.of(raft.self) : List.of());
    } catch (IOException | CompletionException | IllegalStateException e) {
      throw new KithException(
          "%s: cannot open the cluster's log (%s). If the disk works and has space, remove this member, and add it again on an empty folder."
              .formatted(folder.log(), PeerCalls.reason(e)),
          e);
    }
    users.restoreIfLost();
    graph.serve();
    inBackground(this::keepHouse);
    if (founds) {
      inBackground(
          () -> {
            membership.found(() -> closed);
            if (!closed) {
              folder.advanceTo(Stage.MEMBER);
            }
          });
    }
  }

  private void inBackground(IORunnable task) {
    Thread.ofPlatform()
        .name("kith-member")
        .daemon()
        .start(
            () -> {
              try {
                task.run();
              } catch (IOException | RuntimeException | Error e) {
                halt(e);
              }
            });
  }

  private void keepHouse() {
    for (; !closed; Pause.nanos(ROUND_NANOS)) {
      graph.requireWorking();
      roster.poll();
      try {
        snapshots.deleteIfUnused();
        Optional<Entry> change = users.proposal();
        if (change.isPresent()) {
          long _ = raft.commit(change.get());
        }
      } catch (IOException | KithException e) {
        LOG.debug("This will be tried again.", e);
      }
    }
  }

  private Profile profile() {
    Front.Urls urls = front.urls.isDone() ? front.urls.join() : null;
    return new Profile(
        Profile.PROTOCOL,
        Profile.RELEASE,
        raft.leader() != null,
        raft.members().stream().map(Peer::name).toList(),
        graph.replica().lastCommit(),
        urls == null ? null : urls.http(),
        urls == null ? null : urls.bolt());
  }

  private void halt(Throwable cause) {
    if (!closed) {
      halted.complete(
          new KithException(
              "Member %s has stopped. %s"
                  .formatted(
                      raft.self.name(),
                      cause instanceof KithException ? cause.getMessage() : cause),
              cause));
    }
  }

  /** Completes once it listens for clients, in a cluster that has all of its first members. */
  public CompletableFuture<Cluster.Member> serving() {
    return front.urls.thenCombine(membership.founded(), (_, _) -> self());
  }

  /** Completes, with the reason, if it cannot go on. It must then be closed. */
  public CompletableFuture<KithException> halted() {
    return halted.copy();
  }

  @Override
  public void admitWrite(boolean leads) {
    membership.admitWrite(leads);
  }

  @Override
  public void whenCurrent(Consumer<@Nullable CallException> callback) {
    barrier.whenCurrent(callback);
  }

  @Override
  public long leadingTerm() {
    return graph.leadingTerm();
  }

  @Override
  public Cluster.Member self() {
    return roster.self();
  }

  @Override
  public List<Cluster.Member> members() {
    return roster.members();
  }

  @Override
  public void add(String name, String address) {
    membership.add(name, address);
  }

  @Override
  public void remove(String name) {
    membership.remove(name);
  }

  @Override
  public void transfer(String name) {
    membership.transfer(name);
  }

  /** Hands the lead on, answers the calls that it has accepted, and takes a checkpoint. */
  @Override
  public void close() throws IOException {
    closed = true;
    if (halted.isDone()) {
      graph.depose();
    } else if (front.urls.isDone()) {
      handOver();
    }
    try (peers;
        barrier) {
      front.close();
      raft.close();
      graph.close();
    }
  }

  private void handOver() {
    try {
      membership.handOver();
    } catch (KithException | CallException e) {
      LOG.warn("The others will have to elect a leader. {}", e.getMessage());
    }
  }

  boolean leads() {
    return raft.leads();
  }

  Replica replica() {
    return graph.replica();
  }
}
