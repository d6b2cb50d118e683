package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.Queue;
import org.kithdb.error.StorageException;
import org.kithdb.internal.cypher.runtime.SpillFile;
import org.kithdb.internal.server.work.Failures;

/** A queue of heap buffers, kept in a temporary file. */
final class Spool implements AutoCloseable {
  private final SpillFile file;
  private final Queue<Integer> lengths = new ArrayDeque<>();
  private long head;

  Spool(SpillFile file) {
    this.file = file;
  }

  boolean isEmpty() {
    return lengths.isEmpty();
  }

  /** {@code bytes} starts at the start of its array. */
  void add(ByteBuf bytes) {
    file.append(bytes.array(), bytes.writerIndex());
    lengths.add(bytes.writerIndex());
  }

  ByteBuf remove() {
    byte[] bytes = new byte[lengths.remove()];
    try {
      file.read(head, bytes, bytes.length);
    } catch (StorageException e) {
      throw Failures.temporaryFile(e);
    }
    head += bytes.length;
    return Unpooled.wrappedBuffer(bytes);
  }

  @Override
  public void close() {
    file.close();
  }
}
