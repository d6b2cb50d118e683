package org.kithdb.cli.driver;

import java.nio.file.Path;
import org.kithdb.cli.snb.AnswersOption;
import org.kithdb.loader.snb.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "validate",
    description = "Have the driver check Kith's answers.",
    footer = {"", "Example: kith driver validate sf1 --file answers.csv"})
final class DriverValidateCommand extends DriverMode {
  @Mixin private AnswersOption answers;

  @Override
  Job plan(DataSet data) {
    Path file = answers.locate(data);
    return (driver, setup) -> driver.validate(setup, file);
  }
}
