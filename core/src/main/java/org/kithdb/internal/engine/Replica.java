package org.kithdb.internal.engine;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Replacement;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.log.GroupCommit;

/**
 * A database whose log is a cluster's. As a follower it replays the leader's records, as a recovery
 * does. As the leader it applies a transaction first and logs it afterwards, like any database.
 *
 * <p>So a leader that is deposed may hold commits that no other member will. Its readers have not
 * seen them and no checkpoint has them, but it cannot take them back: it has <em>diverged</em>, and
 * must be opened again from its checkpoint.
 *
 * <p>One thread at a time may replay, lead or follow.
 */
public final class Replica implements AutoCloseable {
  /** The member that it belongs to. */
  public interface Host {
    /** Throws if a write transaction must not begin, as it must not unless {@code leads}. */
    void admitWrite(boolean leads);
  }

  private final Engine engine;
  private final Writer writer;
  private final Checkpointer checkpointer;
  private volatile @Nullable GroupCommit leaderLog;

  /** Opens a database that exists, as a follower. */
  public Replica(Path folder, Options options, Host host) {
    engine = Engine.open(Folder.open(new LocalDisk(folder)), options);
    writer = engine.openWriters.writer;
    checkpointer = requireNonNull(engine.checkpointer);
    engine.host = host;
    writer.logTo(new VolatileLog(writer));
    writer.guardWith(() -> host.admitWrite(leaderLog != null));
  }

  /** The member that a database belongs to, if any. */
  public static @Nullable Host hostOf(Database database) {
    return database instanceof Engine engine ? engine.host : null;
  }

  /** Whether the transaction that has the turn will take a place in the log. */
  public static boolean hasUncommittedChanges(Database database) {
    return ((Engine) database).openWriters.writer.redo.record().length() > 0;
  }

  /** Puts what {@link #stageCheckpoint} wrote in the place of a closed database, atomically. */
  public static void install(Path folder, Path staged) {
    var disk = new LocalDisk(folder);
    try (var _ = disk.lock()) {
      SearchCache.delete(disk);
      Replacement.install(disk, new LocalDisk(staged));
    } catch (IOException e) {
      throw Folder.notUnlocked(disk, e);
    }
  }

  public Database database() {
    return engine;
  }

  /** The last commit that was applied, which on a leader may not be durable yet. */
  public long lastCommit() {
    return writer.lastCommit();
  }

  /** Why it can take no more writes or checkpoints, if it cannot. */
  public @Nullable StorageException failure() {
    return writer.failure();
  }

  /** The entry after which the replay starts, if it is opened again. */
  public Watermarks checkpointed() {
    return checkpointer.raft.checkpointed;
  }

  /** Notes that a replay could start after this entry, and the size of the log since the last. */
  public void reached(Watermarks entry, long bytes) {
    checkpointer.raft.bytes.addAndGet(bytes);
    checkpointer.raft.applied = entry;
  }

  /** Applies the {@linkplain CommitGroup#records records of a group}, but none that it has. */
  public void replay(long firstCommit, ByteBuffer records) {
    if (firstCommit > writer.lastCommit() + 1) {
      throw new DamagedFileException(
          "The cluster's log goes on at commit %d, and this graph ends at %d."
              .formatted(firstCommit, writer.lastCommit()));
    }
    checkpointer.makeRoom();
    writer.takeTurn();
    try {
      records.order(LITTLE_ENDIAN);
      for (long commit = firstCommit; records.hasRemaining(); commit++) {
        int length = records.getInt();
        if (commit > writer.lastCommit()) {
          writer.follow(commit, records.slice(records.position(), length).order(LITTLE_ENDIAN));
        }
        records.position(records.position() + length);
      }
    } finally {
      writer.giveTurn();
    }
  }

  /** Takes writes from now on, and gives their records to {@code sink}. */
  public void lead(GroupCommit.Sink sink) {
    writer.takeTurn();
    try {
      GroupCommit log = GroupCommit.start(sink, writer.lastCommit(), true, writer);
      writer.logTo(log);
      leaderLog = log;
    } finally {
      writer.giveTurn();
    }
  }

  /** Returns once readers see a commit, or throws if they never will. */
  public void awaitVisible(long commit) {
    writer.awaitDurable(commit);
  }

  /** Waits for the running transaction and every commit, after the host has stopped new ones. */
  public void drain() {
    writer.takeTurn();
    writer.giveTurn();
    writer.awaitDurable(writer.lastCommit());
  }

  /** Takes no more writes, and returns false if it has diverged. The sink must wait for nothing. */
  public boolean follow() {
    GroupCommit log = leaderLog;
    leaderLog = null;
    writer.takeTurn();
    try {
      if (log != null) {
        log.close();
      }
      if (!writer.hasFailed()) {
        writer.logTo(new VolatileLog(writer));
      }
      return !writer.hasFailed();
    } finally {
      writer.giveTurn();
    }
  }

  /** Copies the last checkpoint into an empty folder, while writes go on. Any thread may call. */
  public Watermarks stageCheckpoint(Path target) {
    checkpointer.exclude();
    try {
      return Replacement.stage(checkpointer.folder().disk(), new LocalDisk(target));
    } finally {
      checkpointer.admit();
    }
  }

  /** Takes a last checkpoint, unless it has diverged. */
  @Override
  public void close() {
    boolean _ = follow();
    engine.close();
  }
}
