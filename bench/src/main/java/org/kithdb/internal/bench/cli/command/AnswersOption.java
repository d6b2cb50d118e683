package org.kithdb.internal.bench.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Option;

/** The validation file to replay. */
public final class AnswersOption {
  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "The operations and their answers. Default: DATA's validation_params.csv.")
  private @Nullable Path file;

  boolean isGiven() {
    return file != null;
  }

  /** The file that was named, or else the data set's own. */
  public Path locate(DataSet data) {
    if (file == null) {
      return data.validationFile()
          .orElseThrow(
              () ->
                  new KithException(
                      "There is no validation_params.csv beside %s. Name one with --file."
                          .formatted(data.graph())));
    }
    if (!Files.isRegularFile(file)) {
      throw new KithException(file + ": no such file. --file names a validation_params.csv.");
    }
    return file;
  }
}
