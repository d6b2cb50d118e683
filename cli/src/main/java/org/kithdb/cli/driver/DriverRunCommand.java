package org.kithdb.cli.driver;

import org.kithdb.loader.snb.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Have the driver run the benchmark and audit its schedule.",
    footer = {"", "Example: kith driver run sf1 -p kith.updates_per_second 5000"})
final class DriverRunCommand extends DriverMode {
  private static final int MOST_STREAMS = 1024;

  @Option(
      names = "--streams",
      paramLabel = "N",
      description = "Update streams, each with one commit in flight. Default: ${DEFAULT-VALUE}.")
  private int streams = 32;

  DriverRunCommand() {
    super("run.properties");
  }

  @Override
  Job plan(DataSet data) {
    require(
        streams >= 1 && streams <= MOST_STREAMS,
        "--streams must be from 1 to %s.".formatted(MOST_STREAMS));
    checkWorkload(data);
    return (driver, setup) -> driver.run(setup, streams);
  }
}
