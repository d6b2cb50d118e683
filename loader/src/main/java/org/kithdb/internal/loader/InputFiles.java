package org.kithdb.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.kithdb.error.KithException;
import org.kithdb.loader.Progress;

/** Opens files that may be compressed, as their extension says: {@code .gz} or {@code .zst}. */
public final class InputFiles {
  private static final String GZIP = ".gz";
  private static final String ZSTD = ".zst";

  /** The longest window that {@code zstd --long} writes: 2 GiB. */
  private static final int ZSTD_WINDOW_BITS = 31;

  private static final int BUFFER_BYTES = 1 << 16;

  private InputFiles() {}

  /** Opens a file's expanded bytes. */
  public static InputStream open(Path file) throws IOException {
    return expand(file, Files.newInputStream(file));
  }

  /** Opens a file's expanded bytes, counting those read from disk. */
  public static InputStream open(Path file, Progress progress) throws IOException {
    return expand(file, counted(file, progress));
  }

  /** Opens a file as UTF-8 with no byte-order mark. Reading bytes that are not UTF-8 throws. */
  public static BufferedReader lines(Path file) throws IOException {
    return new BufferedReader(
        new InputStreamReader(withoutByteOrderMark(open(file)), UTF_8.newDecoder()), BUFFER_BYTES);
  }

  /**
   * Opens a file of rows, expanded and with no byte-order mark, counting the bytes read from disk.
   *
   * @throws KithException if it is a workbook, a Parquet file or the like, whatever its name
   */
  public static InputStream text(Path file, Progress progress) throws IOException {
    InputStream in = counted(file, progress);
    if (!plainName(file).equals(file)) {
      // A Parquet file that is compressed inside is often named .gz too.
      in = expand(file, refuseBinary(file, in, Set.of(BinaryFormat.GZIP, BinaryFormat.ZSTD)));
    }
    return withoutByteOrderMark(refuseBinary(file, in, Set.of()));
  }

  /** Whether a file starts as Parquet does. Hive gives its parts no extension. */
  public static boolean isParquet(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return BinaryFormat.of(in.readNBytes(BinaryFormat.HEAD_BYTES)).orElse(null)
          == BinaryFormat.PARQUET;
    } catch (IOException _) {
      // Reading it as text will say what is wrong.
      return false;
    }
  }

  /** Reads the first bytes at once, and closes the stream if that fails. */
  public static InputStream withoutByteOrderMark(InputStream text) throws IOException {
    try {
      return BOMInputStream.builder().setInputStream(text).get();
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  /** The first of the plain, {@code .gz} and {@code .zst} forms of a file that exists. */
  public static Optional<Path> find(Path plainName) {
    return Stream.of("", GZIP, ZSTD)
        .map(extension -> plainName.resolveSibling(plainName.getFileName() + extension))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** A file's path without the extension of its compression, if it has one. */
  public static Path plainName(Path file) {
    String name = String.valueOf(file.getFileName());
    return hasExtension(file, GZIP) || hasExtension(file, ZSTD)
        ? file.resolveSibling(name.substring(0, name.lastIndexOf('.')))
        : file;
  }

  private static InputStream counted(Path file, Progress progress) throws IOException {
    return new ProxyInputStream(Files.newInputStream(file)) {
      @Override
      protected void afterRead(int bytes) {
        progress.advance(Math.max(0, bytes));
      }
    };
  }

  private static InputStream refuseBinary(Path file, InputStream in, Set<BinaryFormat> allowed)
      throws IOException {
    var whole = new PushbackInputStream(in, BinaryFormat.HEAD_BYTES);
    try {
      byte[] head = whole.readNBytes(BinaryFormat.HEAD_BYTES);
      Optional<BinaryFormat> format = BinaryFormat.of(head);
      if (format.isPresent() && !allowed.contains(format.get())) {
        throw format.get().refusal(file);
      }
      whole.unread(head);
      return whole;
    } catch (IOException | KithException e) {
      whole.close();
      throw e;
    }
  }

  private static InputStream expand(Path file, InputStream stored) throws IOException {
    try {
      if (hasExtension(file, GZIP)) {
        // The JDK's reader takes a damaged header of a later member for the end of the file.
        return GzipCompressorInputStream.builder()
            .setInputStream(new BufferedInputStream(stored, BUFFER_BYTES))
            .setDecompressConcatenated(true)
            .get();
      }
      if (hasExtension(file, ZSTD)) {
        return new ZstdInputStreamNoFinalizer(stored).setLongMax(ZSTD_WINDOW_BITS);
      }
      return stored;
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
