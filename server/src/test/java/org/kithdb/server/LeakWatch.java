package org.kithdb.server;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

/** Turns Netty's leak detector to paranoid, and collects what it reports. */
final class LeakWatch implements AutoCloseable {
  private static final String CANARY = "leaked on purpose";

  private final ResourceLeakDetector.Level before = ResourceLeakDetector.getLevel();
  private final Logger log = Logger.getLogger(ResourceLeakDetector.class.getName());
  private final List<String> reports = new CopyOnWriteArrayList<>();

  LeakWatch() {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
    ByteBufUtil.setLeakListener((_, records) -> reports.add(records));
    log.setFilter(_ -> false);
  }

  /** The leaks so far. It leaks a buffer itself and waits for the report, so silence is proof. */
  List<String> leaks() {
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
    log.setFilter(null);
    ByteBufUtil.setLeakListener(null);
    ResourceLeakDetector.setLevel(before);
  }
}
