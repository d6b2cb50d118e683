package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.report.Report;
import picocli.CommandLine.Option;

/** The option by which a benchmark also writes a web page. */
public final class HtmlOption {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page of charts to FILE.")
  private @Nullable Path file;

  /** Refuses a file that cannot be written, before the benchmark runs. */
  public void check() {
    if (file != null) {
      OutputFile.checkWritable(file);
    }
  }

  /** Makes the report and writes it, if that was asked for. */
  public void write(Supplier<Report> report) {
    if (file != null) {
      report.get().writeHtml(file);
    }
  }
}
