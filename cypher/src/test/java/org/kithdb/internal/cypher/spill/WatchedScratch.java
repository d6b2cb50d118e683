package org.kithdb.internal.cypher.spill;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.engine.Databases;

/** A real folder's scratch space, which counts what is done in it and can pretend to be full. */
final class WatchedScratch implements ScratchSpace {
  private interface Interceptor {
    /** What to return in place of the call, or null to let it through. */
    @Nullable Object before(String method, Object[] arguments) throws IOException;
  }

  private final Disk disk;

  int openFiles;
  long written;
  long capacity = Long.MAX_VALUE;
  long failsAfter = Long.MAX_VALUE;

  WatchedScratch(Path folder) {
    disk = new LocalDisk(folder);
  }

  Database openDatabase() {
    return Databases.open(
        intercept(Disk.class, disk, (method, _) -> method.equals("scratch") ? this : null),
        Options.defaults());
  }

  @Override
  public DiskFile create() throws IOException {
    openFiles++;
    return intercept(
        DiskFile.class,
        disk.scratch().create(),
        (method, arguments) -> {
          if (method.equals("close")) {
            openFiles--;
          } else if (method.equals("write")) {
            written += ((MemorySegment) arguments[1]).byteSize();
            if (written > failsAfter) {
              throw new IOException("No space left on device");
            }
          }
          return null;
        });
  }

  @Override
  public MemorySegment map(long bytes, Arena arena) throws IOException {
    return disk.scratch().map(bytes, arena);
  }

  @Override
  public long freeBytes() {
    return capacity - written;
  }

  @Override
  public String describe() {
    return disk.scratch().describe();
  }

  private static <T> T intercept(Class<T> type, T real, Interceptor interceptor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              Object instead = interceptor.before(method.getName(), arguments);
              try {
                return instead != null ? instead : method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
