package org.kithdb.internal.disk;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedChannelException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.kithdb.error.DatabaseInUseException;

/**
 * A folder in memory that fails on request and knows what a crash would leave of it.
 *
 * <p>An operation is any call that can throw {@link IOException}, except {@code close}. Faults
 * count operations from the moment they are set: 1 is the next.
 */
public final class SimulatedDisk implements Disk {
  private static final double[] SURVIVAL_RATES = {0, 0.5, 0.5, 0.95, 1};

  private final Map<String, SimulatedContent> files = new TreeMap<>();
  private final Map<String, SimulatedContent> durableFiles = new TreeMap<>();
  private final List<Move> unsyncedMoves = new ArrayList<>();

  private long operations;
  private long failingOperation = Long.MAX_VALUE;
  private long powerCut = Long.MAX_VALUE;
  private long capacity = Long.MAX_VALUE;
  private long faults;
  private IOException lastFault;
  private boolean failSyncs;
  private boolean failedRenamesHappen;
  private boolean locked;
  private int openFiles;

  /** A rename; with no {@code from} a creation, and with no {@code to} a deletion. */
  private record Move(String from, String to, SimulatedContent content) {
    void apply(Map<String, SimulatedContent> folder) {
      if (from != null) {
        folder.remove(from, content);
      }
      if (to != null) {
        folder.put(to, content);
      }
    }
  }

  /** Fails that one operation. A write that fails is half done. */
  public synchronized void failOperation(long nth) {
    failingOperation = operations + nth;
  }

  /** Fails that operation and all after it. Go on with {@link #afterPowerLoss} or a kill. */
  public synchronized void cutPowerAt(long nth) {
    powerCut = operations + nth;
  }

  public synchronized void failSyncs(boolean fail) {
    failSyncs = fail;
  }

  /** Lets a rename take effect although it reports failure, as POSIX allows. */
  public synchronized void letFailedRenamesHappen() {
    failedRenamesHappen = true;
  }

  /** Makes the disk full once files have grown by that much. The write that fills it is partial. */
  public synchronized void leaveFreeBytes(long free) {
    capacity = bytes() + free;
  }

  /** Withdraws all faults but a power cut. */
  public synchronized void heal() {
    failingOperation = Long.MAX_VALUE;
    capacity = Long.MAX_VALUE;
    failSyncs = false;
  }

  public synchronized long operations() {
    return operations;
  }

  /** Whether any operation has been made to fail: false ends a loop over every N. */
  public synchronized boolean hasFailed() {
    return faults > 0;
  }

  /** The latest failure, whose stack says what met it, or null. */
  public synchronized IOException lastFault() {
    return lastFault;
  }

  public synchronized int openFiles() {
    return openFiles;
  }

  /** A healthy, unlocked copy that has all that was written, with the unsynced still unsynced. */
  public synchronized SimulatedDisk afterKill() {
    var copies = new IdentityHashMap<SimulatedContent, SimulatedContent>();
    UnaryOperator<SimulatedContent> copy =
        c -> copies.computeIfAbsent(c, SimulatedContent::afterKill);
    var disk = new SimulatedDisk();
    files.forEach((name, content) -> disk.files.put(name, copy.apply(content)));
    durableFiles.forEach((name, content) -> disk.durableFiles.put(name, copy.apply(content)));
    unsyncedMoves.forEach(
        m -> disk.unsyncedMoves.add(new Move(m.from, m.to, copy.apply(m.content))));
    return disk;
  }

  /** A healthy, unlocked copy in which each unsynced sector and name is kept or lost by chance. */
  public synchronized SimulatedDisk afterPowerLoss(long seed) {
    var random = new SplittableRandom(seed);
    Map<String, SimulatedContent> folder = new TreeMap<>(durableFiles);
    BooleanSupplier moveSurvives = chance(random);
    unsyncedMoves.stream().filter(_ -> moveSurvives.getAsBoolean()).forEach(m -> m.apply(folder));
    var disk = new SimulatedDisk();
    folder.forEach((name, content) -> disk.files.put(name, content.afterPowerLoss(chance(random))));
    disk.durableFiles.putAll(disk.files);
    return disk;
  }

  private static BooleanSupplier chance(SplittableRandom random) {
    double rate = SURVIVAL_RATES[random.nextInt(SURVIVAL_RATES.length)];
    return () -> random.nextDouble() < rate;
  }

  /** A copy of a file's bytes. */
  public synchronized byte[] content(String name) {
    return files.get(name).bytes();
  }

  /** Creates or replaces a file, durably, behind the database's back. */
  public synchronized void setContent(String name, byte[] bytes) {
    SimulatedContent content = files.computeIfAbsent(name, _ -> new SimulatedContent());
    content.resize(0);
    content.write(0, MemorySegment.ofArray(bytes));
    content.sync();
    durableFiles.put(name, content);
  }

  /** Inverts one byte of a file; doing it again repairs it. */
  public synchronized void flip(String name, int offset) {
    byte[] cell = new byte[1];
    SimulatedContent content = files.get(name);
    content.read(offset, MemorySegment.ofArray(cell));
    cell[0] = (byte) ~cell[0];
    content.write(offset, MemorySegment.ofArray(cell));
    content.sync();
  }

  /** Each file's length and checksum, to show that nothing changed. */
  public synchronized Map<String, String> fingerprint() {
    Map<String, String> prints = new TreeMap<>();
    files.forEach(
        (name, c) ->
            prints.put(name, c.size() + "/" + Bytes.checksum(MemorySegment.ofArray(c.bytes()))));
    return prints;
  }

  @Override
  public synchronized DiskFile open(String name) throws IOException {
    operation();
    return new OpenFile(existing(name));
  }

  @Override
  public synchronized DiskFile create(String name) throws IOException {
    operation();
    if (files.containsKey(name)) {
      files.get(name).resize(0);
    } else {
      move(null, name, new SimulatedContent());
    }
    return new OpenFile(files.get(name));
  }

  @Override
  public synchronized List<String> list() throws IOException {
    operation();
    return List.copyOf(files.keySet());
  }

  @Override
  public synchronized void rename(String from, String to) throws IOException {
    operation(
        () -> {
          if (failedRenamesHappen) {
            move(from, to, files.get(from));
          }
        });
    move(from, to, existing(from));
  }

  @Override
  public synchronized void delete(String name) throws IOException {
    operation();
    if (files.containsKey(name)) {
      move(name, null, files.get(name));
    }
  }

  @Override
  public synchronized void syncDirectory() throws IOException {
    syncOperation(() -> {});
    durableFiles.clear();
    durableFiles.putAll(files);
    unsyncedMoves.clear();
  }

  @Override
  public synchronized Closeable lock() {
    if (locked) {
      throw new DatabaseInUseException("The simulated database is in use.");
    }
    locked = true;
    return this::unlock;
  }

  private synchronized void unlock() {
    locked = false;
  }

  @Override
  public void announceOwner() {}

  @Override
  public String describe(String name) {
    return "simulated/" + name;
  }

  @Override
  public synchronized long bytes() {
    return files.values().stream().mapToLong(SimulatedContent::size).sum();
  }

  private SimulatedContent existing(String name) throws NoSuchFileException {
    if (!files.containsKey(name)) {
      throw new NoSuchFileException(describe(name));
    }
    return files.get(name);
  }

  private void move(String from, String to, SimulatedContent content) {
    var move = new Move(from, to, content);
    move.apply(files);
    unsyncedMoves.add(move);
  }

  private void operation() throws IOException {
    operation(() -> {});
  }

  private void operation(Runnable onFailure) throws IOException {
    if (++operations >= powerCut) {
      throw fault("The power is off");
    }
    if (operations == failingOperation) {
      onFailure.run();
      throw fault("Input/output error");
    }
  }

  private void syncOperation(Runnable onFailure) throws IOException {
    operation(onFailure);
    if (failSyncs) {
      onFailure.run();
      throw fault("Input/output error");
    }
  }

  private IOException fault(String message) {
    faults++;
    lastFault = new IOException(message);
    return lastFault;
  }

  private final class OpenFile implements DiskFile {
    private final SimulatedContent content;
    private boolean closed;

    OpenFile(SimulatedContent content) {
      this.content = content;
      openFiles++;
    }

    /** The monitor to hold while using the content. */
    private SimulatedDisk disk() throws ClosedChannelException {
      synchronized (SimulatedDisk.this) {
        if (closed) {
          throw new ClosedChannelException();
        }
        return SimulatedDisk.this;
      }
    }

    private long largestSize() {
      return (long) content.size() + Math.clamp(capacity - bytes(), 0, Integer.MAX_VALUE);
    }

    @Override
    public void read(long offset, MemorySegment target) throws IOException {
      synchronized (disk()) {
        operation();
        if (offset + target.byteSize() > content.size()) {
          throw new EOFException();
        }
        content.read((int) offset, target);
      }
    }

    @Override
    public void write(long offset, MemorySegment source) throws IOException {
      synchronized (disk()) {
        int at = Math.toIntExact(offset);
        long fits = Math.clamp(largestSize() - offset, 0, source.byteSize());
        operation(() -> content.write(at, source.asSlice(0, fits / 2)));
        content.write(at, source.asSlice(0, fits));
        if (fits < source.byteSize()) {
          throw fault("No space left on device");
        }
      }
    }

    @Override
    public long size() throws IOException {
      synchronized (disk()) {
        operation();
        return content.size();
      }
    }

    @Override
    public void truncate(long size) throws IOException {
      synchronized (disk()) {
        operation();
        if (size < content.size()) {
          content.resize((int) size);
        }
      }
    }

    @Override
    public void extend(long size) throws IOException {
      synchronized (disk()) {
        operation();
        if (size > largestSize()) {
          throw fault("No space left on device");
        }
        if (size > content.size()) {
          content.resize(Math.toIntExact(size));
        }
      }
    }

    @Override
    public void sync() throws IOException {
      synchronized (disk()) {
        syncOperation(content::failSync);
        content.sync();
      }
    }

    @Override
    public boolean map(long offset, MemorySegment target) {
      return false;
    }

    @Override
    public void close() {
      synchronized (SimulatedDisk.this) {
        if (!closed) {
          closed = true;
          openFiles--;
        }
      }
    }
  }
}
