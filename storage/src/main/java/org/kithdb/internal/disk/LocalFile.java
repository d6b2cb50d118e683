package org.kithdb.internal.disk;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * A real file. One interrupted thread would close a {@code FileChannel} for everyone; an
 * asynchronous channel ignores interrupts, and here it works on the caller's own thread.
 *
 * <p>The channel's documentation advises against such an executor. It is sound here because there
 * are no completion handlers, and every caller waits for its transfer anyway.
 */
final class LocalFile implements DiskFile {
  /** Bounds the direct buffer through which the JDK copies bytes from the Java heap. */
  private static final int MAX_TRANSFER_BYTES = 1 << 20;

  private static final ExecutorService CALLING_THREAD = new CallingThread();

  private final Path path;
  private final AsynchronousFileChannel channel;
  private final boolean writable;

  LocalFile(Path path, OpenOption... options) throws IOException {
    this(path, Set.of(options));
  }

  LocalFile(Path path, Set<OpenOption> options, FileAttribute<?>... attributes) throws IOException {
    this.path = path;
    writable = options.contains(StandardOpenOption.WRITE);
    this.channel = AsynchronousFileChannel.open(path, options, CALLING_THREAD, attributes);
  }

  @Override
  public void read(long offset, MemorySegment target) throws IOException {
    for (long done = 0; done < target.byteSize(); ) {
      int count = await(channel.read(transfer(target, done), offset + done));
      if (count < 0) {
        throw new EOFException(path + " ends before byte " + (offset + done));
      }
      done += count;
    }
  }

  @Override
  public void write(long offset, MemorySegment source) throws IOException {
    for (long done = 0; done < source.byteSize(); ) {
      done += await(channel.write(transfer(source, done), offset + done));
    }
  }

  @Override
  public long size() throws IOException {
    return channel.size();
  }

  @Override
  public void truncate(long size) throws IOException {
    channel.truncate(size);
  }

  @Override
  public void extend(long size) throws IOException {
    if (size > size()) {
      write(size - 1, MemorySegment.ofArray(new byte[1]));
    }
  }

  @Override
  public void sync() throws IOException {
    channel.force(false);
  }

  void syncWithMetadata() throws IOException {
    channel.force(true);
  }

  /** Locks one byte until this file is closed; false if another process holds it. */
  boolean tryLock(long offset, boolean shared) throws IOException {
    return channel.tryLock(offset, 1, shared) != null;
  }

  @Override
  public boolean map(long offset, MemorySegment target) {
    return VirtualMemory.mapFile(path, writable, offset, target);
  }

  @Override
  public void share(long offset, MemorySegment target) throws IOException {
    VirtualMemory.shareFile(path, offset, target);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static ByteBuffer transfer(MemorySegment bytes, long from) {
    return bytes
        .asSlice(from, Math.min(MAX_TRANSFER_BYTES, bytes.byteSize() - from))
        .asByteBuffer();
  }

  private static int await(Future<Integer> transfer) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return transfer.get();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static final class CallingThread extends AbstractExecutorService {
    @Override
    public void execute(Runnable task) {
      task.run();
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }
}
