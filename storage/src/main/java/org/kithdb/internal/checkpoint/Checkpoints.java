package org.kithdb.internal.checkpoint;

import static org.kithdb.internal.checkpoint.DatabaseFiles.CHECKPOINT;
import static org.kithdb.internal.checkpoint.DatabaseFiles.CREATING;
import static org.kithdb.internal.checkpoint.DatabaseFiles.GRAPH;
import static org.kithdb.internal.checkpoint.DatabaseFiles.NEXT_CHECKPOINT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.FileHeader;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.log.LogPosition;

/**
 * The heap on disk. The file {@code graph} is its flat image, with a header for page 0. The file
 * {@code checkpoint} says which commit that is and holds a checksum for each page.
 *
 * <p>A page that the published checkpoint needs from {@code graph} is never overwritten:
 *
 * <pre>
 * new pages to graph,      rename         carried pages    rename a checkpoint
 * changed ones carried     (published)    folded into      that carries nothing
 * in a new checkpoint          |          graph                 |
 * -----------------------------+--------------------------------+------------&gt;
 * a crash finds the old one    | finds the new one, with pages  | finds the new one
 * </pre>
 *
 * Writing and verifying exclude each other. No method notices or clears an interrupt.
 */
public final class Checkpoints implements AutoCloseable {
  private final Disk disk;
  private final Generation files;
  private final DiskFile graph;
  private volatile Manifest current;
  private volatile boolean broken;
  private volatile Watermarks watermarks;
  private boolean published;

  /** The pages from this one on are written straight into {@code graph}, through memory. */
  private int firstSharedPage = Integer.MAX_VALUE;

  /** A rename reported failure, and may have happened all the same. */
  private boolean inDoubt;

  private Checkpoints(Disk disk, Manifest current, boolean published) throws IOException {
    this.disk = disk;
    this.files = new Generation(disk, current.origin.generation());
    this.graph = files.open(GRAPH);
    this.watermarks = current.watermarks;
    this.current = current;
    this.published = published;
  }

  /** Whether any file of a database is there. An unfinished creation does not count. */
  public static boolean exists(Disk disk) {
    return DatabaseFiles.holdDatabase(disk);
  }

  /** Whether the folder holds nothing but the lock and what an unfinished creation left. */
  public static boolean isEmpty(Disk disk) {
    return DatabaseFiles.areOnlyLeftovers(disk);
  }

  /** Starts a database with an empty log. It exists once the first {@link #write} has published. */
  public static Checkpoints create(Disk disk) {
    if (exists(disk)) {
      throw new KithException(
          "%s already holds a database. Choose another folder.".formatted(disk.describe("")));
    }
    try {
      disk.create(CREATING).close();
      disk.syncDirectory();
      DatabaseFiles.deleteData(disk);
      return start(new Generation(disk, 0));
    } catch (IOException e) {
      throw FileErrors.failed("create a database in " + disk.describe(""), e);
    }
  }

  /**
   * Starts a new heap file and an empty log beside a locked database, which must take no more
   * checkpoints. The first {@link #write} puts them in its place; until then it is untouched.
   */
  public static Checkpoints createSuccessor(Disk disk) {
    try {
      Generation files = Generation.next(disk);
      try {
        return start(files);
      } catch (IOException | StorageException e) {
        files.deleteFiles();
        throw e;
      }
    } catch (IOException e) {
      throw FileErrors.failed("create new files in " + disk.describe(""), e);
    }
  }

  private static Checkpoints start(Generation files) throws IOException {
    UUID identity = UUID.randomUUID();
    MemorySegment header = Pages.buffer(1);
    FileHeader.GRAPH.put(header, identity);
    try (DiskFile graph = files.create(GRAPH)) {
      graph.write(0, header);
      graph.sync();
    }
    LogPosition start = Log.create(files, identity);
    int[] checksums = {Bytes.checksum(header)};
    var origin = new Manifest.Origin(FileHeader.CURRENT_VERSION, identity, files.number());
    var empty = new Manifest(origin, 0, start, checksums, new int[0], Watermarks.NONE, new byte[0]);
    return new Checkpoints(files.folder(), empty, false);
  }

  /** Reads and verifies the published checkpoint; {@link #load} verifies the rest of the pages. */
  public static Checkpoints open(Disk disk) {
    try (var reader = new PageReader(disk)) {
      MemorySegment content = Pages.buffer(1);
      for (int page : reader.manifest.carried) {
        reader.read(page, content);
      }
      return new Checkpoints(disk, reader.manifest, true);
    } catch (IOException e) {
      throw unreadable(disk, e);
    }
  }

  public UUID identity() {
    return current.origin.identity();
  }

  /** The version of the files' format. An older one can only be read. */
  public int format() {
    return current.origin.format();
  }

  /** Where the log that follows these checkpoints lies. */
  public Disk files() {
    return files;
  }

  public Watermarks watermarks() {
    return watermarks;
  }

  /** Sets what the following checkpoints record. */
  public void setWatermarks(Watermarks watermarks) {
    this.watermarks = watermarks;
  }

  /** The last commit that the checkpoint holds. */
  public long commit() {
    return current.commit;
  }

  /** Where the replay of later commits starts. */
  public LogPosition logPosition() {
    return current.position;
  }

  public byte[] state() {
    return current.state.clone();
  }

  public int pageCount() {
    return current.pageCount();
  }

  public boolean canMap() {
    return disk.canMap();
  }

  /** Whether a sync has failed, after which no checkpoint is written until a reopen. */
  public boolean isBroken() {
    return broken;
  }

  /**
   * Verifies every page and fills {@code heap}, leaving its page 0 alone. Changes nothing on disk.
   *
   * @param copyPage which pages to read into memory; the others are mapped if they can be
   * @return the pages that {@code graph} lacks, which the next {@link #write} must count as changed
   */
  public synchronized int[] load(MemorySegment heap, IntPredicate copyPage) {
    if (!published) {
      return new int[0];
    }
    try (var reader = new PageReader(disk)) {
      Manifest manifest = reader.manifest;
      BitSet inPlace = map(heap, manifest.pageCount(), copyPage);
      inPlace.set(0);
      Arrays.stream(manifest.carried).forEach(inPlace::clear);
      reader.forEach(
          (page, content) -> {
            MemorySegment target = Pages.slice(heap, page, 1);
            // Zeros are not copied over zeros, so that a hole in the file costs no memory. A
            // carried page always is: it must stop following the file.
            if (!inPlace.get(page)
                && (manifest.carriedIndex(page) >= 0
                    || !Pages.isZero(content)
                    || !Pages.isZero(target))) {
              target.copyFrom(content);
            }
          });
      return manifest.carried.clone();
    } catch (IOException e) {
      throw unreadable(disk, e);
    }
  }

  /** Maps each run of pages that need not be copied, and returns those for which that worked. */
  private BitSet map(MemorySegment heap, int pageCount, IntPredicate copyPage) {
    var mapped = new BitSet(pageCount);
    IntStream.range(1, pageCount).filter(copyPage.negate()).forEach(mapped::set);
    for (int first = mapped.nextSetBit(0), end; first >= 0; first = mapped.nextSetBit(end)) {
      end = mapped.nextClearBit(first);
      if (!graph.map(Pages.bytes(first), Pages.slice(heap, first, end - first))) {
        mapped.clear(first, end);
      }
    }
    return mapped;
  }

  /**
   * Maps a range of {@code graph} over {@code target} again, dropping its private pages. The range
   * must not have changed since the last checkpoint, and no write may be under way.
   *
   * @return false, with {@code target} as it was, if the file cannot stand in for that range
   */
  public boolean remap(long offset, MemorySegment target) {
    Manifest manifest = current;
    long header = Math.max(0, Pages.bytes(1) - offset);
    return manifest.carried.length == 0
        && header < target.byteSize()
        && offset + target.byteSize() <= Pages.bytes(manifest.pageCount())
        && graph.map(offset + header, target.asSlice(header));
  }

  /**
   * Publishes {@code image} as the state after {@code commit}. If this fails, the old checkpoint or
   * the new one is intact, and a later call must offer the same pages again.
   *
   * @param position a place in the log before which there is no commit later than {@code commit}
   */
  public synchronized void write(PageImage image, long commit, LogPosition position, byte[] state) {
    if (format() != FileHeader.CURRENT_VERSION) {
      throw new IllegalStateException("Files of format " + format() + " need a successor.");
    }
    if (broken) {
      throw new StorageException(
          "An earlier sync in %s failed, so no checkpoint is written until the database is reopened."
              .formatted(disk.describe("")),
          null);
    }
    try {
      settleDoubt();
      Manifest next = stage(image, commit, position, state.clone());
      publish(next);
      if (next.carried.length > 0) {
        foldCarriedPages();
      }
    } catch (IOException e) {
      freeSpace(e);
      throw FileErrors.failed("write a checkpoint in " + disk.describe(""), e);
    }
  }

  /**
   * Writes pages of a database that is still being created, so that {@link #remap} can free their
   * memory. The first {@link #write} then needs only what has changed since, and syncs it all.
   */
  public synchronized void spill(PageImage image) {
    if (published) {
      throw new IllegalStateException("A published checkpoint needs its pages.");
    }
    try {
      Manifest next = extended(image, new int[0], current.commit, current.position, current.state);
      writePages(image, next, new PageWriter(graph));
      current = next;
    } catch (IOException e) {
      throw FileErrors.failed("write " + files.describe(GRAPH), e);
    }
  }

  /**
   * Lays {@code graph} over the new end of a heap that is still being created, and must do so for
   * all that the heap gains later. The first {@link #write} then only checksums and syncs that
   * part.
   */
  public synchronized void share(long offset, MemorySegment target) {
    if (published) {
      throw new IllegalStateException("A published checkpoint needs its pages.");
    }
    try {
      graph.share(offset, target);
      firstSharedPage = Math.min(firstSharedPage, (int) (offset / Pages.bytes(1)));
    } catch (IOException e) {
      throw FileErrors.failed("write " + files.describe(GRAPH), e);
    }
  }

  /** Deletes the files that a successor has replaced, and those of one that was never published. */
  public synchronized void deleteOtherGenerations() {
    if (!published) {
      throw new IllegalStateException("The published checkpoint needs its files.");
    }
    try {
      files.deleteOthers();
    } catch (IOException e) {
      throw FileErrors.failed("delete the replaced files in " + disk.describe(""), e);
    }
  }

  /** Frees what a crash left of a checkpoint, which may be as large as a whole import. */
  public synchronized void dropUnfinished() {
    try {
      deleteStaged();
    } catch (IOException e) {
      throw FileErrors.failed("delete an unfinished checkpoint in " + disk.describe(""), e);
    }
  }

  private void deleteStaged() throws IOException {
    if (disk.list().contains(NEXT_CHECKPOINT)) {
      disk.delete(NEXT_CHECKPOINT);
    }
    if (graph.size() > Pages.bytes(current.pageCount())) {
      graph.truncate(Pages.bytes(current.pageCount()));
    }
  }

  private void settleDoubt() throws IOException {
    if (inDoubt && disk.list().contains(CHECKPOINT)) {
      sync(disk::syncDirectory);
      try (var reader = new PageReader(disk)) {
        if (reader.manifest.origin.equals(current.origin)) {
          current = reader.manifest;
          published = true;
        }
      }
    }
    inDoubt = false;
  }

  /** Makes all of a new checkpoint durable, under a name that recovery ignores. */
  private Manifest stage(PageImage image, long commit, LogPosition position, byte[] state)
      throws IOException {
    int[] changed = image.changedPages();
    if (!Arrays.stream(current.carried)
        .allMatch(p -> p >= image.pageCount() || Arrays.binarySearch(changed, p) >= 0)) {
      throw new IllegalArgumentException("Pages that are still carried must count as changed");
    }
    int needed = published ? current.pageCount() : 0;
    int[] carried = Arrays.stream(changed).filter(page -> page < needed).toArray();
    Manifest next = extended(image, carried, commit, position, state);
    try (DiskFile file = disk.create(stagingName())) {
      writePages(image, next, new PageWriter(file));
      if (next.pageCount() > needed) {
        sync(graph::sync);
      }
      next.write(file);
      sync(file::sync);
    }
    return next;
  }

  /** Makes room in {@code graph} for an image, and starts its manifest. */
  private Manifest extended(
      PageImage image, int[] carried, long commit, LogPosition position, byte[] state)
      throws IOException {
    int oldCount = current.pageCount();
    int newCount = image.pageCount();
    int[] checksums = Arrays.copyOf(current.checksums, newCount);
    Arrays.fill(checksums, Math.min(oldCount, newCount), newCount, Pages.ZERO_CHECKSUM);
    if (firstSharedPage >= newCount) {
      graph.truncate(Pages.bytes(oldCount));
    }
    graph.extend(Pages.bytes(newCount));
    return new Manifest(current.origin, commit, position, checksums, carried, watermarks, state);
  }

  /**
   * Writes each changed page where {@code next} expects it, and gives {@code next} its checksum.
   */
  private void writePages(PageImage image, Manifest next, PageWriter toCheckpoint)
      throws IOException {
    var toGraph = new PageWriter(graph);
    MemorySegment content = Pages.buffer(1);
    int[] changed = image.changedPages();
    for (int i = 0; i < changed.length; i++) {
      image.read(changed[i], content);
      next.checksums[changed[i]] = Bytes.checksum(content);
      if (i < next.carried.length) {
        toCheckpoint.write(next.carriedOffset(i), content);
      } else if (changed[i] < firstSharedPage
          && (changed[i] < current.pageCount() || !Pages.isZero(content))) {
        toGraph.write(Pages.bytes(changed[i]), content);
      }
    }
    toCheckpoint.flush();
    toGraph.flush();
  }

  private String stagingName() {
    return published || isSuccessor() ? NEXT_CHECKPOINT : CREATING;
  }

  private boolean isSuccessor() {
    return files.number() > 0;
  }

  private void publish(Manifest staged) throws IOException {
    inDoubt = true;
    disk.rename(stagingName(), CHECKPOINT);
    sync(disk::syncDirectory);
    current = staged;
    published = true;
    inDoubt = false;
  }

  private void foldCarriedPages() throws IOException {
    try (var reader = new PageReader(disk)) {
      var toGraph = new PageWriter(graph);
      MemorySegment content = Pages.buffer(1);
      for (int page : current.carried) {
        reader.read(page, content);
        toGraph.write(Pages.bytes(page), content);
      }
      toGraph.flush();
    }
    sync(graph::sync);
    Manifest folded = current.withoutCarriedPages();
    try (DiskFile file = disk.create(NEXT_CHECKPOINT)) {
      folded.write(file);
      sync(file::sync);
    }
    publish(folded);
  }

  /** Drops what a failed checkpoint wrote, since on a full disk the log needs the room. */
  private void freeSpace(IOException failure) {
    try {
      if (!inDoubt) {
        deleteStaged();
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  private interface Sync {
    void run() throws IOException;
  }

  private void sync(Sync sync) throws IOException {
    try {
      sync.run();
    } catch (IOException e) {
      broken = true;
      throw e;
    }
  }

  /** Reads {@code checkpoint} and {@code graph} again and checks every checksum. */
  public synchronized void verifyFiles() {
    try (var reader = new PageReader(disk)) {
      reader.forEach((_, _) -> {});
    } catch (IOException e) {
      throw unreadable(disk, e);
    }
  }

  /** Closes, and removes the files if this is a creation that was never published. */
  public synchronized void abandon() {
    close();
    try {
      if (!published && !exists(disk)) {
        DatabaseFiles.deleteData(disk);
        disk.delete(CREATING);
      }
    } catch (IOException e) {
      throw FileErrors.failed("remove the unfinished database in " + disk.describe(""), e);
    }
  }

  /** Also removes the files of a successor that was never published. */
  @Override
  public synchronized void close() {
    try {
      graph.close();
      if (isSuccessor() && !published && !inDoubt) {
        files.deleteFiles();
      }
    } catch (IOException e) {
      throw FileErrors.failed("close " + files.describe(GRAPH), e);
    }
  }

  private static StorageException unreadable(Disk disk, IOException e) {
    return FileErrors.failed("read the checkpoint in " + disk.describe(""), e);
  }
}
