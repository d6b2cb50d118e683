package org.kithdb.internal.bench.cli.driver;

import java.nio.file.Path;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.cli.command.AnswersOption;
import org.kithdb.internal.bench.cli.command.RemoteOption;
import org.kithdb.internal.bench.validation.Validation;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "validate",
    description = {"Have the driver check Kith's answers.", RemoteOption.HELP},
    footer = {"", "Example: kith driver validate sf1 --file answers.csv"})
final class DriverValidateCommand extends DriverMode {
  @Mixin private AnswersOption answers;

  @Override
  void requireFresh(DataSet data, Target target) {
    Validation.requireFresh(answers.locate(data), target);
  }

  @Override
  Job plan(DataSet data) {
    Path file = answers.locate(data);
    return (driver, setup) -> driver.validate(setup, file);
  }
}
