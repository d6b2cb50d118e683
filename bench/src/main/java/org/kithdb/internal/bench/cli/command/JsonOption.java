package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.JsonFile;
import picocli.CommandLine.Option;

/** The option by which a benchmark also writes its result as JSON. */
public final class JsonOption {
  @Option(names = "--json", paramLabel = "FILE", description = "Also write the result to FILE.")
  private @Nullable Path file;

  /** Refuses a file that cannot be written, before the benchmark runs. */
  public void check() {
    if (file != null) {
      OutputFile.checkWritable(file);
    }
  }

  /** Writes the result, if that was asked for. */
  public void write(Record result) {
    if (file != null) {
      JsonFile.write(file, result);
    }
  }
}
