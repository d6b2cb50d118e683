package org.kithdb;

import java.time.Duration;

/** How a database is opened. Immutable: each {@code with} method returns a changed copy. */
public final class Options {
  private static final Duration LONGEST_CHECKPOINT_INTERVAL = Duration.ofMinutes(10);

  private Durability durability = Durability.SYNCED;
  private long memoryLimit = Long.MAX_VALUE;
  private long sizeLimit = 256L << 30;
  private boolean preload;
  private boolean readOnly;
  private int scanThreads = Runtime.getRuntime().availableProcessors();
  private Duration checkpointInterval = Duration.ofMinutes(5);
  private long checkpointLogBytes = 256L << 20;

  private Options() {}

  /** Synced commits, no memory limit, and a checkpoint every 5 minutes or 256 MiB of log. */
  public static Options defaults() {
    return new Options();
  }

  /** Sets when a commit is acknowledged. */
  public Options withDurability(Durability durability) {
    Options changed = copy();
    changed.durability = durability;
    return changed;
  }

  /**
   * Limits {@link Footprint#memoryBytes}. Near the limit, a writer first waits for a checkpoint
   * that hands pages back to the data file. A transaction that still exceeds it is rolled back.
   */
  public Options withMemoryLimit(long bytes) {
    require(bytes >= 1 << 20, "The memory limit must be at least 1 MiB");
    Options changed = copy();
    changed.memoryLimit = bytes;
    return changed;
  }

  /**
   * Sets the address space reserved for the graph, and so its greatest size: 256 GiB by default.
   */
  public Options withSizeLimit(long bytes) {
    require(bytes >= 16 << 20 && bytes <= 1L << 40, "The size limit must be from 16 MiB to 1 TiB");
    Options changed = copy();
    changed.sizeLimit = bytes;
    return changed;
  }

  /**
   * Copies everything but long text into huge pages on opening, instead of mapping the data file.
   * Opening is slower, and the graph faster. Ignored if it would exceed the memory limit.
   */
  public Options withPreload(boolean preload) {
    Options changed = copy();
    changed.preload = preload;
    return changed;
  }

  /**
   * Sets how many threads one {@link ReadTx#scan} may use: by default, as many as there are cores.
   */
  public Options withScanThreads(int threads) {
    require(threads >= 1 && threads <= 1024, "A scan needs from 1 to 1,024 threads");
    Options changed = copy();
    changed.scanThreads = threads;
    return changed;
  }

  /** Sets the longest time that a commit waits for a checkpoint: at most 10 minutes. */
  public Options withCheckpointInterval(Duration interval) {
    require(
        interval.isPositive() && interval.compareTo(LONGEST_CHECKPOINT_INTERVAL) <= 0,
        "The checkpoint interval must be positive and at most 10 minutes");
    Options changed = copy();
    changed.checkpointInterval = interval;
    return changed;
  }

  /** Sets how much log may be written before a checkpoint starts. */
  public Options withCheckpointLogBytes(long bytes) {
    require(bytes > 0, "The log size between checkpoints must be positive");
    Options changed = copy();
    changed.checkpointLogBytes = bytes;
    return changed;
  }

  /**
   * Opens a database that exists without changing a byte in its folder, which may be on a read-only
   * file system. Any number of processes can do so at once, and none can write meanwhile. A write
   * throws {@link org.kithdb.error.ReadOnlyException}.
   */
  public Options withReadOnly(boolean readOnly) {
    Options changed = copy();
    changed.readOnly = readOnly;
    return changed;
  }

  /** See {@link #withReadOnly}. */
  public boolean readOnly() {
    return readOnly;
  }

  /** See {@link #withDurability}. */
  public Durability durability() {
    return durability;
  }

  /** See {@link #withMemoryLimit}. */
  public long memoryLimit() {
    return memoryLimit;
  }

  /** See {@link #withSizeLimit}. */
  public long sizeLimit() {
    return sizeLimit;
  }

  /** See {@link #withPreload}. */
  public boolean preload() {
    return preload;
  }

  /** See {@link #withScanThreads}. */
  public int scanThreads() {
    return scanThreads;
  }

  /** See {@link #withCheckpointInterval}. */
  public Duration checkpointInterval() {
    return checkpointInterval;
  }

  /** See {@link #withCheckpointLogBytes}. */
  public long checkpointLogBytes() {
    return checkpointLogBytes;
  }

  private Options copy() {
    var copy = new Options();
    copy.durability = durability;
    copy.memoryLimit = memoryLimit;
    copy.sizeLimit = sizeLimit;
    copy.preload = preload;
    copy.readOnly = readOnly;
    copy.scanThreads = scanThreads;
    copy.checkpointInterval = checkpointInterval;
    copy.checkpointLogBytes = checkpointLogBytes;
    return copy;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message + ".");
    }
  }
}
