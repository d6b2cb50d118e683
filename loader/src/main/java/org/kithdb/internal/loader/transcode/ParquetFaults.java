package org.kithdb.internal.loader.transcode;

import java.nio.file.Path;
import java.util.Objects;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;

/** The errors of one Parquet file. */
record ParquetFaults(Path file) {
  static final String MORE_MEMORY =
      "Give Java more with -Xmx, write the file with smaller pages, or use --ignore on wide columns";

  /**
   * Explains what reading threw. Hardwood follows the lengths and the nesting that a file declares,
   * so a damaged one can exhaust the heap or the stack.
   *
   * @param place such as "in its footer"
   */
  KithException unreadable(String place, Throwable thrown) {
    return switch (thrown) {
      case KithException known -> known;
      case OutOfMemoryError _ -> error(place, "Java ran out of memory", MORE_MEMORY, thrown);
      case StackOverflowError _ -> error(place, "it is nested too deeply", "Flatten it", thrown);
      case UnsupportedOperationException _ ->
          error(
              place,
              reason(thrown),
              "Write it again with no encryption, and with Snappy, gzip, Zstandard or LZ4",
              thrown);
      default ->
          error(
              place,
              reason(thrown),
              "If it is damaged or cut short, copy or write it again",
              thrown);
    };
  }

  KithException error(String place, String cause, String remedy, Throwable thrown) {
    return new KithException(
        "%s: cannot read this Parquet file %s (%s). %s.".formatted(file, place, cause, remedy),
        thrown);
  }

  /** Hardwood's message may quote the file, and starts with its name and the place in brackets. */
  private String reason(Throwable thrown) {
    String own = thrown instanceof NullPointerException ? null : thrown.getMessage();
    String message =
        Objects.requireNonNullElse(own, "a part is missing")
            .replace("[" + file.getFileName() + "] ", "")
            .replace("[" + file.getFileName() + ": ", "[");
    String quoted = Line.quote(message);
    return quoted.substring(1, quoted.length() - 1);
  }
}
