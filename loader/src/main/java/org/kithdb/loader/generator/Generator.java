package org.kithdb.loader.generator;

import java.nio.file.Path;
import org.kithdb.loader.Progress;

/** Writes a made-up data set in the shape of SNB Interactive's. */
public final class Generator {
  private Generator() {}

  /** Writes a data set into {@code data}, which must be absent or empty. */
  public static void generate(Path data, double scale, long seed, Progress progress) {
    throw new UnsupportedOperationException("The generator is not written yet.");
  }
}
