package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.snb.data.download.Workload;
import org.kithdb.internal.snb.data.generator.Generator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith generate}. */
@Command(
    name = "generate",
    description = "Write a made-up social network in SNB's shape.",
    footer = {"", "Example: kith generate data --scale 1 --seed 7"})
public final class GenerateCommand extends KithCommand {
  static final long DEFAULT_SEED = 1;

  @Parameters(paramLabel = "DATA", description = "An absent or empty folder.")
  private Path data;

  @Option(
      names = "--workload",
      paramLabel = "WORKLOAD",
      description = "interactive (the default) or bi.")
  private Workload workload = Workload.INTERACTIVE;

  @Mixin private ScaleOption size;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same files. Default: ${DEFAULT-VALUE}.")
  private long seed = DEFAULT_SEED;

  @Override
  protected void run() {
    double scale = size.value();
    Generator.generate(data, workload, scale, seed, TerminalProgress.on(err()));
    out().printf("Wrote %s at scale %s. It is made up by Kith, not LDBC's data.%n", data, scale);
  }
}
