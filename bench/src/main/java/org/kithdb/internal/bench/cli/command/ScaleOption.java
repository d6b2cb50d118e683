package org.kithdb.internal.bench.cli.command;

import org.kithdb.internal.snb.data.generator.Generator;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The size of the data to generate. */
final class ScaleOption {
  @Option(
      names = "--scale",
      paramLabel = "SF",
      description = "1 is about the size of LDBC's SF1. Default: ${DEFAULT-VALUE}.")
  private double scale = 0.1;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** The scale, unless the generator would refuse it. */
  double value() {
    if (!Generator.takes(scale)) {
      throw new ParameterException(
          command.commandLine(), "--scale must be " + Generator.SCALES + ".");
    }
    return scale;
  }
}
