package org.kithdb.internal.disk;

import static java.nio.file.StandardOpenOption.READ;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;

/** A real folder in which nothing is changed, and whose lock other readers may hold too. */
public record ReadOnlyDisk(LocalDisk local) implements Disk {
  @Override
  public DiskFile open(String name) throws IOException {
    return new LocalFile(local.folder().resolve(name), READ);
  }

  @Override
  public List<String> list() throws IOException {
    return local.list();
  }

  @Override
  public DiskFile create(String name) throws IOException {
    throw refusal(name);
  }

  @Override
  public void rename(String from, String to) throws IOException {
    throw refusal(from);
  }

  @Override
  public void delete(String name) throws IOException {
    throw refusal(name);
  }

  @Override
  public void syncDirectory() {}

  @Override
  public Closeable lock() {
    try {
      return SharedLock.acquire(local.folder());
    } catch (IOException e) {
      throw FileErrors.failed("lock " + describe(LOCK), e);
    }
  }

  @Override
  public void announceOwner() {}

  @Override
  public String describe(String name) {
    return local.describe(name);
  }

  @Override
  public long bytes() {
    return local.bytes();
  }

  @Override
  public ScratchSpace scratch() {
    return local.scratch();
  }

  @Override
  public boolean canMap() {
    return local.canMap();
  }

  private IOException refusal(String name) {
    return new AccessDeniedException(describe(name), null, "it is open read-only");
  }
}
