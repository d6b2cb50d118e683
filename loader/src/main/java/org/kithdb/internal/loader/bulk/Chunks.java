package org.kithdb.internal.loader.bulk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into runs of whole rows, which can then be parsed apart from each other. */
final class Chunks {
  /** Small enough that a chunk stays in a core's cache from decoding to storing. */
  static final int SIZE = 128 << 10;

  static final int LONGEST_LINE = 64 << 20;

  private final InputStream in;
  private final Format format;
  private final int size;
  private byte[] unfinishedRow = new byte[0];

  Chunks(InputStream in, Format format, int size) {
    this.in = in;
    this.format = format;
    this.size = size;
  }

  /** A line of more than {@link #LONGEST_LINE} bytes. */
  static final class LongLineException extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** The next chunk, or null at the end. The rows before a fault come out before it is thrown. */
  @Nullable ByteBuffer next() throws IOException {
    byte[] bytes = unfinishedRow;
    while (true) {
      int kept = bytes.length;
      bytes = Arrays.copyOf(bytes, Math.min(Math.max(size, 2 * kept), LONGEST_LINE));
      int length = kept + in.readNBytes(bytes, kept, bytes.length - kept);
      var ends = new RowEnds(bytes, length, format);
      int end = ends.last();
      if (end > 0 || length == 0) {
        unfinishedRow = Arrays.copyOfRange(bytes, end, length);
        return end == 0 ? null : ByteBuffer.wrap(bytes, 0, end);
      }
      if (length == LONGEST_LINE) {
        ends.requireClosedQuote();
        throw new LongLineException();
      }
    }
  }
}
