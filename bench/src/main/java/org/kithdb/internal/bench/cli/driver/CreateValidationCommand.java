package org.kithdb.internal.bench.cli.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.cli.command.OutputFile;
import org.kithdb.internal.bench.cli.command.RemoteOption;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "create-validation",
    description = {"Have the driver write a validation file of Kith's answers.", RemoteOption.HELP},
    footer = {"", "Example: kith driver create-validation sf1 --file answers.csv"})
final class CreateValidationCommand extends DriverMode {
  @Option(names = "--file", required = true, paramLabel = "FILE", description = "The new file.")
  private Path file;

  @Override
  List<String> readyFiles() {
    return List.of("create-validation.properties");
  }

  @Override
  Job plan(DataSet data) {
    require(
        InputFiles.plainName(file).equals(file), "--file is written uncompressed: end it in .csv.");
    if (Files.exists(file)) {
      throw new KithException(file + " already exists. Remove it, or name another file.");
    }
    OutputFile.checkWritable(file);
    checkWorkload(data);
    return (driver, setup) -> driver.createValidation(setup, file);
  }
}
