package org.kithdb.internal.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.exceptions.ChecksumException;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.LocalDisk;

/** A stopped member's log, as Ratis keeps it. */
record RaftLogFiles(MemberFolder folder, RaftGroupId group) {
  private static final String TERM_FILE = "raft-meta";

  /** Visits every entry, committed or not. */
  void forEach(Consumer<LogEntryProto> action) throws IOException {
    for (LogSegmentPath segment : segments()) {
      read(segment, action);
    }
  }

  /**
   * Makes up for a term and a vote that could not be saved. On a full disk, Ratis puts what it has
   * written of them in the place of the last ones. A member may always move to a later term, and in
   * one that no election has reached it has not voted. The clock gives such a term, even if another
   * member has done the same before.
   */
  void replaceLostTerm() throws IOException {
    Path file = current().resolve(TERM_FILE);
    if (Files.notExists(file)) {
      return;
    }
    var saved = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      saved.load(in);
    }
    long logged = lastLoggedTerm();
    if (!saved.containsKey("votedFor")
        || Long.parseLong(saved.getProperty("term", "-1")) < logged) {
      long unused = Math.max(System.currentTimeMillis(), logged + 1);
      MemberFolder.replace(current(), TERM_FILE, List.of("term=" + unused, "votedFor="));
    }
  }

  private long lastLoggedTerm() throws IOException {
    var last = new AtomicLong();
    List<LogSegmentPath> segments = segments();
    if (!segments.isEmpty()) {
      read(segments.getLast(), entry -> last.set(entry.getTerm()));
    }
    return last.get();
  }

  /**
   * Cuts off an entry whose write a crash has torn, at which Ratis would refuse to start. It was
   * never synced, so nobody counts on it. An entry that has anything but zeros after it is damage
   * instead.
   */
  void trimTornEntry() throws IOException {
    List<LogSegmentPath> segments = segments();
    if (segments.isEmpty()
        || !String.valueOf(segments.getLast().getPath().getFileName()).contains("inprogress")) {
      return;
    }
    Path file = segments.getLast().getPath();
    try {
      read(segments.getLast(), _ -> {});
    } catch (ChecksumException bad) {
      if (!isLastWritten(file, bad.getPos())) {
        throw bad;
      }
      try (DiskFile torn = new LocalDisk(current()).open(String.valueOf(file.getFileName()))) {
        torn.truncate(bad.getPos());
        torn.sync();
      }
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
