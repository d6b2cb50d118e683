package org.kithdb.internal.server.auth;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a users file: looks at its attributes, and reads it if it is new. */
final class CurrentUsers {
  private static final Logger LOG = LoggerFactory.getLogger(CurrentUsers.class);

  private static final long RECENT_NANOS = Duration.ofMillis(100).toNanos();

  private record Version(@Nullable Object identity, FileTime modified, long size) {}

  private final @Nullable UsersFile file;
  private volatile @Nullable Version version;
  private volatile UsersSnapshot snapshot;
  private volatile long lookedAt = System.nanoTime();

  /** Never cleared: losing the users must not open the server. */
  private volatile boolean guarded;

  CurrentUsers(@Nullable UsersFile file) {
    this.file = file;
    version = file == null ? null : versionOf(file);
    snapshot = new UsersSnapshot(file == null ? new TreeMap<>() : file.read());
    guarded = !snapshot.isEmpty();
  }

  /** The users, or null if there have never been any. */
  @Nullable UsersSnapshot snapshot() {
    if (file != null && !Objects.equals(version, versionOf(file))) {
      reload(file);
    }
    return guarded ? snapshot : null;
  }

  /** As {@link #snapshot}, but perhaps a moment old, which spares most callers a system call. */
  @Nullable UsersSnapshot recentSnapshot() {
    long now = System.nanoTime();
    if (now - lookedAt < RECENT_NANOS) {
      return guarded ? snapshot : null;
    }
    lookedAt = now;
    return snapshot();
  }

  private synchronized void reload(UsersFile changed) {
    Version found = versionOf(changed);
    if (Objects.equals(version, found)) {
      return;
    }
    try {
      snapshot = new UsersSnapshot(changed.read());
      guarded = guarded || !snapshot.isEmpty();
      LOG.info("Read the users again from {}.", changed.path());
    } catch (KithException e) {
      snapshot = new UsersSnapshot(new TreeMap<>());
      guarded = true;
      LOG.error("Nobody can log in. {}", e.getMessage());
    }
    version = found;
  }

  private static @Nullable Version versionOf(UsersFile file) {
    try {
      // Asking first spares a server without users an exception for each request.
      if (!Files.exists(file.path())) {
        return null;
      }
      BasicFileAttributes now = Files.readAttributes(file.path(), BasicFileAttributes.class);
      return new Version(now.fileKey(), now.lastModifiedTime(), now.size());
    } catch (IOException _) {
      return null;
    }
  }
}
