package org.kithdb.internal.bench.runner;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Where a run took place.
 *
 * @param cores the processors that the JVM may use
 * @param memoryBytes the memory of the machine or its container
 * @param os the operating system, its version and the architecture
 * @param java the JVM and its version
 */
public record Machine(int cores, long memoryBytes, String os, String java) {
  /** This one. */
  public static Machine current() {
    var os = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Machine(
        os.getAvailableProcessors(),
        os.getTotalMemorySize(),
        String.join(" ", os.getName(), os.getVersion(), os.getArch()),
        System.getProperty("java.vm.name") + " " + Runtime.version());
  }

  /** How long this JVM has paused to collect garbage. "Cycles" are concurrent work, not pauses. */
  static long gcPauseMillis() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> !collector.getName().endsWith("Cycles"))
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }
}
