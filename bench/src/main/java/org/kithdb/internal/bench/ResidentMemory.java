package org.kithdb.internal.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This process's resident set, with the JVM and any mapped files. Only Linux tells. */
public final class ResidentMemory {
  private static final Path STATUS = Path.of("/proc/self/status");

  private ResidentMemory() {}

  /** Its size now, or null if unknown. */
  public static @Nullable Long bytes() {
    return read("VmRSS:");
  }

  /** Its greatest size so far, or null if unknown. */
  public static @Nullable Long peakBytes() {
    return read("VmHWM:");
  }

  private static @Nullable Long read(String field) {
    if (!Files.exists(STATUS)) {
      return null;
    }
    try (Stream<String> lines = Files.lines(STATUS)) {
      return lines
          .filter(line -> line.startsWith(field))
          .map(kibibytes -> Long.parseLong(kibibytes.replaceAll("\\D", "")) * 1024)
          .findFirst()
          .orElse(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
