package org.kithdb.internal.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.exceptions.ChecksumException;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.LocalDisk;

/** A stopped member's log, as Ratis keeps it. */
record RaftLogFiles(MemberFolder folder, RaftGroupId group) {
  private static final String TERM_FILE = "raft-meta";

  /** Visits every entry, committed or not, and cuts off a last one that is torn. */
  void forEach(Consumer<LogEntryProto> action) throws IOException {
    for (LogSegmentPath segment : segments()) {
      try {
        read(segment, action);
      } catch (ChecksumException bad) {
        trimIfTorn(segment.getPath(), bad);
      }
    }
  }

  /** Mends what a crash or a full disk can leave, and Ratis cannot go on from. */
  void recover(TermIndex checkpoint) throws IOException {
    var last = new AtomicReference<>(TermIndex.INITIAL_VALUE);
    var lastCheckpointed = new AtomicReference<>(checkpoint);
    forEach(
        entry -> {
          long before = last.getAndSet(TermIndex.valueOf(entry)).getIndex();
          // That is damage, and what follows it may have been acknowledged.
          if (before >= 0 && entry.getIndex() != before + 1) {
            throw new IllegalStateException("it lacks entry " + (before + 1));
          }
          if (entry.getIndex() <= checkpoint.getIndex()) {
            lastCheckpointed.set(last.get());
          }
        });
    replaceLostTerm(last.get().getTerm());
    if (!lastCheckpointed.get().equals(checkpoint)) {
      discard();
    }
  }

  /**
   * Deletes a log that does not lead up to the graph, which a snapshot has then replaced. Ratis
   * would keep the last segment, and could append nothing after the gap. The newest goes first, so
   * that what a crash leaves is discarded too.
   */
  private void discard() throws IOException {
    for (LogSegmentPath segment : segments().reversed()) {
      Files.delete(segment.getPath());
      new LocalDisk(current()).syncDirectory();
    }
  }

  /**
   * Makes up for a term and a vote that could not be saved. On a full disk, Ratis puts what it has
   * written of them in the place of the last ones. A member may always move to a later term, and in
   * one that no election has reached it has not voted. The clock gives such a term, even if another
   * member has done the same before.
   */
  private void replaceLostTerm(long logged) throws IOException {
    Path file = current().resolve(TERM_FILE);
    if (Files.notExists(file)) {
      return;
    }
    var saved = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      saved.load(in);
    }
    if (!saved.containsKey("votedFor")
        || Long.parseLong(saved.getProperty("term", "-1")) < logged) {
      long unused = Math.max(System.currentTimeMillis(), logged + 1);
      MemberFolder.replace(current(), TERM_FILE, List.of("term=" + unused, "votedFor="));
    }
  }

  /**
   * Cuts off an entry whose write a crash has torn, at which Ratis would refuse to start. It was
   * never synced, so nobody counts on it. An entry that has anything but zeros after it is damage
   * instead.
   */
  private void trimIfTorn(Path file, ChecksumException bad) throws IOException {
    String name = String.valueOf(file.getFileName());
    if (!name.contains("inprogress") || !isLastWritten(file, bad.getPos())) {
      throw bad;
    }
    try (DiskFile torn = new LocalDisk(current()).open(name)) {
      torn.truncate(bad.getPos());
      torn.sync();
    }
  }

  /**
   * An entry is its length as a varint, its bytes and a checksum, of which a torn one lacks the
   * end.
   */
  private static boolean isLastWritten(Path file, long entry) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    CodedInputStream in =
        CodedInputStream.newInstance(bytes, (int) entry, bytes.length - (int) entry);
    long end = entry + in.readRawVarint32() + in.getTotalBytesRead() + Integer.BYTES;
    return IntStream.range((int) Math.min(end - 1, bytes.length), bytes.length)
        .allMatch(i -> bytes[i] == 0);
  }

  private static void read(LogSegmentPath segment, Consumer<LogEntryProto> action)
      throws IOException {
    LogSegment.readSegmentFile(
        segment.getPath().toFile(),
        segment.getStartEnd(),
        RaftSettings.LARGEST_ENTRY,
        RaftServerConfigKeys.Log.CorruptionPolicy.EXCEPTION,
        null,
        action);
  }

  private List<LogSegmentPath> segments() throws IOException {
    if (Files.notExists(current())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(current())) {
      return files
          .flatMap(file -> Stream.ofNullable(LogSegmentPath.matchLogSegment(file)))
          .sorted(Comparator.comparing(LogSegmentPath::getStartEnd))
          .toList();
    }
  }

  private Path current() {
    return folder.log().resolve(group.getUuid().toString()).resolve("current");
  }
}
