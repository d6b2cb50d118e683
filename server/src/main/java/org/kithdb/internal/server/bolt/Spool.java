package org.kithdb.internal.server.bolt;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/** A queue of buffers in a temporary file, which only its owner can read. */
final class Spool implements AutoCloseable {
  /** For all the spools of the process. */
  private static final long MOST_BYTES = 16L << 30;

  private static final AtomicLong USED = new AtomicLong();

  private final Queue<Integer> lengths = new ArrayDeque<>();
  private @Nullable FileChannel file;
  private long head;
  private long tail;

  boolean isEmpty() {
    return lengths.isEmpty();
  }

  void add(ByteBuf bytes) {
    int length = bytes.readableBytes();
    long position = tail;
    tail += length;
    if (USED.addAndGet(length) > MOST_BYTES) {
      throw refusal(
          "unread results have reached their limit of %s GiB".formatted(MOST_BYTES >> 30));
    }
    try {
      if (file == null) {
        file =
            FileChannel.open(Files.createTempFile("kith-", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
      }
      while (bytes.isReadable()) {
        position += bytes.readBytes(file, position, bytes.readableBytes());
      }
    } catch (IOException e) {
      throw refusal("its temporary file cannot be written (" + e.getMessage() + ")");
    }
    lengths.add(length);
  }

  ByteBuf remove() {
    int length = lengths.remove();
    ByteBuf bytes = Unpooled.buffer(length);
    try {
      while (bytes.isWritable()) {
        int read = bytes.writeBytes(requireNonNull(file), head, bytes.writableBytes());
        if (read < 0) {
          throw new EOFException("it is too short");
        }
        head += read;
      }
    } catch (IOException e) {
      throw refusal("its temporary file cannot be read (" + e.getMessage() + ")");
    }
    return bytes;
  }

  /** Deletes the file, and leaves the queue empty. */
  @Override
  public void close() {
    if (tail == 0) {
      return;
    }
    USED.addAndGet(-tail);
    lengths.clear();
    head = 0;
    tail = 0;
    try (var _ = file) {
      file = null;
    } catch (IOException _) {
      // Nothing in it is wanted.
    }
  }

  private static CallException refusal(String reason) {
    return new CallException(
        ErrorCode.LIMIT,
        "The server cannot keep an unread result, because %s. Read each result before the next statement."
            .formatted(reason));
  }
}
