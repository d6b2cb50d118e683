package org.kithdb.internal.bench.cli.driver;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import org.kithdb.Durability;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.cli.command.CypherOption;
import org.kithdb.internal.bench.cli.command.DataArgument;
import org.kithdb.internal.bench.cli.command.RemoteOption;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Outcome;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Setup;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the driver's commands share: its properties, a database and the verdict. */
abstract class DriverMode extends KithCommand {
  /** One of the driver's modes, with its arguments checked. */
  interface Job {
    Outcome run(OfficialDriver driver, Setup setup) throws IOException;
  }

  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;
  @Mixin private RemoteOption remote;

  @Option(
      names = "-P",
      paramLabel = "FILE",
      split = "\\|",
      hideParamSyntax = true,
      description = "Driver properties. Of several files, the first wins.")
  private List<Path> propertyFiles = new ArrayList<>();

  @Option(
      names = "-p",
      arity = "2",
      paramLabel = "KEY VALUE",
      hideParamSyntax = true,
      description = "One driver property, which wins over any file.")
  private List<String> keysAndValues = new ArrayList<>();

  /** The mode's files in {@code config/driver}, which come before the common one. */
  List<String> readyFiles() {
    return List.of();
  }

  /** Writes the files that the user asked for, once the outcome is printed. */
  void save(Outcome outcome) {}

  /** Checks what can be checked before the data is loaded. */
  abstract Job plan(DataSet data);

  /** Refuses a server's database that has had this mode's updates already. */
  void requireFresh(DataSet data, Target target) {
    UpdateStreams.of(data).requireFresh(target);
  }

  /** Refuses data whose updates or parameters are missing or malformed. */
  static void checkWorkload(DataSet data) {
    UpdateStreams.of(data).interleave();
    Mix.COMPLEX_READS.forEach(read -> SubstitutionParameters.read(data, read));
  }

  @Override
  protected final void run() throws IOException {
    OfficialDriver driver =
        ServiceLoader.load(OfficialDriver.class)
            .findFirst()
            .orElseThrow(
                () ->
                    new KithException(
                        "LDBC's driver is not distributed with Kith. In a checkout of Kith's source,"
                            + " ./kith driver downloads and runs it."));
    DataSet set = data.locate();
    Language language = cypher.language();
    Job job = plan(set);
    List<Map<String, String>> properties = properties();
    Progress progress = TerminalProgress.on(err());
    Outcome outcome;
    // The driver starts its clock before it opens a database, so this one is open already.
    if (remote.isGiven()) {
      try (var server = remote.connect(target -> requireFresh(set, target));
          var workspace = new ScratchFolder()) {
        outcome =
            job.run(driver, new Setup(set, server, null, workspace.path(), properties, progress));
      }
    } else {
      try (var scratch =
          DataArgument.loadScratch(set, cypher.indexing(), Durability.SYNCED, progress)) {
        Path workspace = Files.createDirectory(scratch.folder().resolveSibling("driver"));
        outcome =
            job.run(
                driver,
                new Setup(set, scratch.target(language), scratch, workspace, properties, progress));
      }
    }
    out().println(Printable.lines(outcome.summary()));
    cypher.printNote();
    out().println("The driver's log and results are in " + outcome.results());
    save(outcome);
    if (!outcome.passed()) {
      throw new KithException("The driver's check failed.");
    }
  }

  private List<Map<String, String>> properties() throws IOException {
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      given.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    List<Map<String, String>> layers = new ArrayList<>(List.of(given));
    for (Path file : propertyFiles) {
      layers.add(read(file));
    }
    Path ready = Path.of(System.getProperty("kith.root", "."), "config", "driver");
    for (String file : readyFiles()) {
      layers.add(read(ready.resolve(file)));
    }
    layers.add(read(ready.resolve("common.properties")));
    return layers;
  }

  private static Map<String, String> read(Path file) throws IOException {
    var properties = new Properties();
    try (var text = InputFiles.lines(file)) {
      properties.load(text);
    } catch (CharacterCodingException e) {
      throw new KithException(file + ": not UTF-8. Save it as UTF-8.", e);
    } catch (IllegalArgumentException e) {
      throw new KithException(
          "%s: %s Write a backslash as two.".formatted(file, e.getMessage()), e);
    }
    Map<String, String> values = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      values.put(key, properties.getProperty(key).strip());
    }
    return values;
  }
}
