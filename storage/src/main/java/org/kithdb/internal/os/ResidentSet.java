package org.kithdb.internal.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The memory that this process has in use, as Linux counts it.
 *
 * @param fileBytes the part of it that is mapped from files
 */
public record ResidentSet(long bytes, long fileBytes) {
  private static final Path STATUS = Path.of("/proc/self/status");

  public static ResidentSet now() throws IOException {
    List<String> lines = Files.readAllLines(STATUS, ISO_8859_1);
    long all = bytes(lines, "VmRSS:");
    return new ResidentSet(all, all - bytes(lines, "RssAnon:"));
  }

  private static long bytes(List<String> lines, String field) throws IOException {
    for (String line : lines) {
      if (line.startsWith(field)) {
        return Long.parseLong(line.substring(field.length()).replace("kB", "").strip()) << 10;
      }
    }
    throw new IOException(STATUS + " has no " + field);
  }
}
