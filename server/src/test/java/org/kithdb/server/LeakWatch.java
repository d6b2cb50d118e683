package org.kithdb.server;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Turns Netty's leak detector to paranoid, and collects what it reports. */
final class LeakWatch implements AutoCloseable {
  private static final String CANARY = "leaked on purpose";

  private final ResourceLeakDetector.Level before = ResourceLeakDetector.getLevel();
  private final PrintStream log = System.err;
  private final List<String> reports = new CopyOnWriteArrayList<>();

  LeakWatch() {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
    ByteBufUtil.setLeakListener((_, records) -> reports.add(records));
  }

  /** The leaks so far. It leaks a buffer itself and waits for the report, so silence is proof. */
  List<String> leaks() {
    // Keeps the deliberate leak out of the log.
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    ByteBufAllocator.DEFAULT.directBuffer(1).touch(CANARY);
    Eventually.holds(
        "the detector reports",
        () -> {
          System.gc();
          ByteBufAllocator.DEFAULT.directBuffer(1).release();
          return reports.stream().anyMatch(report -> report.contains(CANARY));
        });
    return reports.stream().filter(report -> !report.contains(CANARY)).toList();
  }

  @Override
  public void close() {
    System.setErr(log);
    ByteBufUtil.setLeakListener(null);
    ResourceLeakDetector.setLevel(before);
  }
}
