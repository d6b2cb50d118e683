package org.kithdb.internal.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftConfigurationProto;
import org.apache.ratis.proto.RaftProtos.RaftPeerProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.server.storage.RaftStorageImpl;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Watermarks;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What Ratis calls. Its <em>snapshot</em> is the graph's last checkpoint, which costs nothing to
 * take and lets the log before it go. A member that needs the files fetches them itself.
 */
final class GraphStateMachine extends BaseStateMachine {
  private static final Logger LOG = LoggerFactory.getLogger(GraphStateMachine.class);

  private static final Executor IN_BACKGROUND =
      task -> Thread.ofPlatform().name("kith-member").daemon().start(task);

  private record Checkpoint(TermIndex getTermIndex) implements SnapshotInfo {
    @Override
    public List<FileInfo> getFiles() {
      return List.of();
    }
  }

  private final Raft raft;
  private final ReplicatedGraph graph;
  private final SnapshotSource snapshots;
  private final SnapshotInstaller installer;
  private final Supplier<Profile> profile;
  private final Consumer<Throwable> halt;
  private volatile @Nullable Checkpoint checkpoint;
  private volatile long termOfMembers;

  /** {@code halt} is told why the member cannot go on. It may be told more than once. */
  GraphStateMachine(
      SnapshotInstaller installer,
      SnapshotSource snapshots,
      Supplier<Profile> profile,
      Consumer<Throwable> halt) {
    this.raft = installer.raft();
    this.graph = installer.graph();
    this.installer = installer;
    this.snapshots = snapshots;
    this.profile = profile;
    this.halt = halt;
  }

  @Override
  public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage)
      throws IOException {
    super.initialize(server, group, storage);
    reinitialize();
  }

  @Override
  public void reinitialize() {
    getLifeCycle().transition(LifeCycle.State.STARTING);
    Watermarks marks = graph.replica().checkpointed();
    if (!marks.equals(Watermarks.NONE)) {
      checkpoint = new Checkpoint(termIndex(marks));
      setLastAppliedTermIndex(termIndex(marks));
    }
    getLifeCycle().transition(LifeCycle.State.RUNNING);
  }

  @Override
  public void pause() {
    getLifeCycle().transition(LifeCycle.State.PAUSING);
    getLifeCycle().transition(LifeCycle.State.PAUSED);
  }

  @Override
  public @Nullable SnapshotInfo getLatestSnapshot() {
    return checkpoint;
  }

  @Override
  public long takeSnapshot() {
    Watermarks marks = graph.replica().checkpointed();
    Checkpoint last = checkpoint;
    if (last == null
        || marks.raftIndex() <= last.getIndex()
        || marks.raftIndex() > getLastAppliedTermIndex().getIndex()
        || snapshots.isInUse()) {
      return RaftLog.INVALID_LOG_INDEX;
    }
    checkpoint = new Checkpoint(termIndex(marks));
    return marks.raftIndex();
  }

  @Override
  public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
    LogEntryProto entry = transaction.getLogEntry();
    haltingOnFailure(() -> graph.apply(entry));
    updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
    return CompletableFuture.completedFuture(Message.valueOf(Long.toString(graph.lastChange())));
  }

  @Override
  public void notifyConfigurationChanged(long term, long index, RaftConfigurationProto members) {
    termOfMembers = term;
    haltingOnFailure(() -> requireSavedMembers(index));
  }

  /** Ratis only logs a failure to save them, and the log that names them will not be kept. */
  private void requireSavedMembers(long index) {
    RaftConfiguration saved = ((RaftStorageImpl) raft.storage()).readRaftConfiguration();
    if (saved == null || saved.getLogEntryIndex() != index) {
      throw new KithException(
          "It cannot save who the members are. Check the disk and its free space, and start it again.");
    }
  }

  /** Ratis calls this as it applies a term's first entry, which names the members. */
  @Override
  public void notifyLeaderReady() {
    haltingOnFailure(() -> graph.lead(termOfMembers));
  }

  @Override
  public void notifyNotLeader(Collection<TransactionContext> pending) {
    Runnable stepDown = graph.depose();
    var _ = CompletableFuture.runAsync(() -> haltingOnFailure(stepDown), IN_BACKGROUND);
  }

  @Override
  public CompletableFuture<Message> queryStale(Message request, long minIndex) {
    try {
      Question question = Json.read(request.getContent(), Question.class);
      return CompletableFuture.completedFuture(
          Message.valueOf(
              switch (question.kind()) {
                case PROFILE -> Json.write(profile.get());
                case SNAPSHOT -> Json.write(snapshots.offer(question.index()));
                case READ -> snapshots.read(question.index(), question.file(), question.offset());
              }));
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public CompletableFuture<TermIndex> notifyInstallSnapshotFromLeader(
      RoleInfoProto role, TermIndex firstInLog) {
    RaftPeerProto named = role.getFollowerInfo().getLeaderInfo().getId();
    return CompletableFuture.supplyAsync(
        () -> catchUp(Peer.parse(named.getId().toStringUtf8(), named.getAddress()), firstInLog),
        IN_BACKGROUND);
  }

  private TermIndex catchUp(Peer leader, TermIndex firstInLog) {
    try {
      installer.download(leader, firstInLog.getIndex() - 1);
    } catch (IOException e) {
      LOG.warn(
          "Could not fetch a snapshot from {}: {}. It will be tried again.",
          leader.name(),
          PeerCalls.reason(e));
      Pause.nanos(SECONDS.toNanos(1));
      throw new UncheckedIOException(e);
    }
    try {
      TermIndex installed = termIndex(installer.install());
      raft.dropEntriesOverruledBy(installed);
      IN_BACKGROUND.execute(() -> awaitReload(installed, firstInLog));
      return installed;
    } catch (IOException | RuntimeException | Error e) {
      halt.accept(e);
      throw new CompletionException(e);
    }
  }

  private void awaitReload(TermIndex installed, TermIndex firstInLog) {
    try {
      while (!Pause.until(
          () -> getLastAppliedTermIndex().getIndex() >= installed.getIndex(),
          Duration.ofMillis(500))) {
        raft.repeatSnapshotNotice(firstInLog);
      }
    } catch (IOException | RuntimeException e) {
      halt.accept(e);
    }
  }

  @Override
  public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
    halt.accept(
        new KithException(
            "Its log cannot be written (%s). Check the disk and its free space, and start it again."
                .formatted(PeerCalls.reason(cause)),
            cause));
  }

  @Override
  public void notifyServerShutdown(RoleInfoProto role, boolean wholeServer) {
    halt.accept(
        new KithException(
            "It has been removed from the cluster, or could not write its term. If it was removed, delete its folder."));
  }

  private void haltingOnFailure(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      halt.accept(e);
      throw e;
    }
  }

  static TermIndex termIndex(Watermarks marks) {
    return TermIndex.valueOf(marks.raftTerm(), marks.raftIndex());
  }
}
