package org.kithdb.acid.fault;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;

/** Tells a watcher of each file operation before it happens. The watcher may wait, or fail it. */
public final class WatchedDisk implements Disk {
  /** What is about to be done. */
  public enum Action {
    READ,
    CREATE,
    WRITE,
    RESIZE,
    SYNC,
    RENAME,
    DELETE
  }

  /** Called on the thread that does the operation. The empty name stands for the folder. */
  public interface Watcher {
    void before(Action action, String file) throws IOException;
  }

  private final Disk disk;
  private volatile Watcher watcher;

  public WatchedDisk(Disk disk, Watcher watcher) {
    this.disk = disk;
    this.watcher = watcher;
  }

  public WatchedDisk(Disk disk) {
    this(disk, (_, _) -> {});
  }

  public void watch(Watcher next) {
    watcher = next;
  }

  @Override
  public DiskFile open(String name) throws IOException {
    watcher.before(Action.READ, name);
    return new WatchedFile(disk.open(name), name);
  }

  @Override
  public DiskFile create(String name) throws IOException {
    watcher.before(Action.CREATE, name);
    return new WatchedFile(disk.create(name), name);
  }

  @Override
  public List<String> list() throws IOException {
    watcher.before(Action.READ, "");
    return disk.list();
  }

  @Override
  public void rename(String from, String to) throws IOException {
    watcher.before(Action.RENAME, from);
    disk.rename(from, to);
  }

  @Override
  public void delete(String name) throws IOException {
    watcher.before(Action.DELETE, name);
    disk.delete(name);
  }

  @Override
  public void syncDirectory() throws IOException {
    watcher.before(Action.SYNC, "");
    disk.syncDirectory();
  }

  @Override
  public Closeable lock() {
    return disk.lock();
  }

  @Override
  public void announceOwner() {
    disk.announceOwner();
  }

  @Override
  public String describe(String name) {
    return disk.describe(name);
  }

  @Override
  public long bytes() {
    return disk.bytes();
  }

  @Override
  public boolean canMap() {
    return disk.canMap();
  }

  private final class WatchedFile implements DiskFile {
    private final DiskFile file;
    private final String name;

    WatchedFile(DiskFile file, String name) {
      this.file = file;
      this.name = name;
    }

    @Override
    public void read(long offset, MemorySegment target) throws IOException {
      watcher.before(Action.READ, name);
      file.read(offset, target);
    }

    @Override
    public void write(long offset, MemorySegment source) throws IOException {
      watcher.before(Action.WRITE, name);
      file.write(offset, source);
    }

    @Override
    public long size() throws IOException {
      watcher.before(Action.READ, name);
      return file.size();
    }

    @Override
    public void truncate(long size) throws IOException {
      watcher.before(Action.RESIZE, name);
      file.truncate(size);
    }

    @Override
    public void extend(long size) throws IOException {
      watcher.before(Action.RESIZE, name);
      file.extend(size);
    }

    @Override
    public void sync() throws IOException {
      watcher.before(Action.SYNC, name);
      file.sync();
    }

    @Override
    public boolean map(long offset, MemorySegment target) {
      return file.map(offset, target);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
