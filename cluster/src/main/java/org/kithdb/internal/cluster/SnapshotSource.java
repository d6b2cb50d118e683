package org.kithdb.internal.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.kithdb.internal.disk.LocalDisk;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives snapshots to the members that the log can no longer serve. The graph's file changes at each
 * checkpoint, so a snapshot is a copy, made when it is asked for and deleted once nobody reads it.
 */
final class SnapshotSource {
  private static final Logger LOG = LoggerFactory.getLogger(SnapshotSource.class);
  private static final int CHUNK_BYTES = 1 << 20;
  private static final long KEPT_NANOS = SECONDS.toNanos(30);

  /** A snapshot that can be read. It has no files while it is being made. */
  record Offer(long index, List<String> files) {
    static final Offer NOT_YET = new Offer(0, List.of());
  }

  private final Path folder;
  private final ReplicatedGraph graph;
  private final ReplicatedUsers users;
  private Offer offer = Offer.NOT_YET;
  private boolean copying;
  private long lastUse;

  SnapshotSource(Path folder, ReplicatedGraph graph, ReplicatedUsers users) throws IOException {
    this.folder = folder;
    this.graph = graph;
    this.users = users;
    MemberFolder.clear(folder);
  }

  /** A snapshot that holds at least this entry, or else starts to make one. */
  synchronized Offer offer(long index) {
    lastUse = System.nanoTime();
    if (!copying && (offer.files.isEmpty() || offer.index < index)) {
      offer = Offer.NOT_YET;
      copying = true;
      Thread.ofPlatform().name("kith-snapshot").daemon().start(this::copy);
    }
    return offer;
  }

  private void copy() {
    Offer made = Offer.NOT_YET;
    try {
      MemberFolder.clear(folder);
      long index = graph.replica().stageCheckpoint(folder).raftIndex();
      users.exportTo(folder);
      made = new Offer(index, new LocalDisk(folder).list());
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not make a snapshot for another member. {}", e.getMessage());
      Pause.nanos(SECONDS.toNanos(5));
    } finally {
      finish(made);
    }
  }

  private synchronized void finish(Offer made) {
    offer = made;
    copying = false;
    lastUse = System.nanoTime();
  }

  synchronized ByteString read(long index, String file, long offset) throws IOException {
    if (index != offer.index || !offer.files.contains(file)) {
      throw new IOException("That snapshot is gone.");
    }
    lastUse = System.nanoTime();
    try (InputStream in = Files.newInputStream(folder.resolve(file))) {
      in.skipNBytes(offset);
      return UnsafeByteOperations.unsafeWrap(in.readNBytes(CHUNK_BYTES));
    }
  }

  /** Whether the log must be kept, since a member will need all of it that follows the snapshot. */
  synchronized boolean isInUse() {
    return copying || !offer.files.isEmpty();
  }

  synchronized void deleteIfUnused() throws IOException {
    if (!copying && System.nanoTime() - lastUse > KEPT_NANOS) {
      offer = Offer.NOT_YET;
      MemberFolder.clear(folder);
    }
  }
}
