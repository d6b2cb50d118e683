package org.kithdb.loader.bulk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into runs of whole lines, which can then be parsed apart from each other. */
final class Chunks {
  /** Small enough that a chunk stays in a core's cache from decoding to storing. */
  static final int SIZE = 128 << 10;

  static final int LONGEST_LINE = 64 << 20;

  private final InputStream in;
  private byte[] unfinishedLine = new byte[0];

  Chunks(InputStream in) {
    this.in = in;
  }

  /** A line of more than {@link #LONGEST_LINE} bytes. */
  static final class LongLineException extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** The next chunk, or null at the end. */
  @Nullable ByteBuffer next() throws IOException {
    byte[] bytes = unfinishedLine;
    while (bytes.length < LONGEST_LINE) {
      int kept = bytes.length;
      bytes = Arrays.copyOf(bytes, Math.min(Math.max(SIZE, 2 * kept), LONGEST_LINE));
      int length = kept + in.readNBytes(bytes, kept, bytes.length - kept);
      int end = length < bytes.length ? length : endOfLastLine(bytes);
      if (end > 0 || length == 0) {
        unfinishedLine = Arrays.copyOfRange(bytes, end, length);
        return end == 0 ? null : ByteBuffer.wrap(bytes, 0, end);
      }
    }
    throw new LongLineException();
  }

  private static int endOfLastLine(byte[] bytes) {
    for (int i = bytes.length - 1; i >= 0; i--) {
      // A carriage return in the last byte may be the first half of a CRLF.
      if (bytes[i] == '\n' || (bytes[i] == '\r' && i < bytes.length - 1)) {
        return i + 1;
      }
    }
    return 0;
  }
}
