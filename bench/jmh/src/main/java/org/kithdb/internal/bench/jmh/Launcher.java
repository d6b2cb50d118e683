package org.kithdb.internal.bench.jmh;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Loads a data set once, and runs JMH on it: {@code [DATA] [JMH options]}. */
public final class Launcher {
  private static final double GENERATED_SCALE = 0.1;

  private Launcher() {}

  /** Exits with 1 on failure and 2 on wrong usage. */
  public static void main(String[] arguments) throws IOException {
    boolean hasData = arguments.length > 0 && namesFolder(arguments[0]);
    String[] forJmh = Arrays.copyOfRange(arguments, hasData ? 1 : 0, arguments.length);
    try {
      var given = new CommandLineOptions(forJmh);
      if (given.shouldHelp()
          || given.shouldList()
          || given.shouldListWithParams()
          || given.shouldListProfilers()
          || given.shouldListResultFormats()) {
        Main.main(forJmh);
      } else {
        run(DataSet.locate(hasData ? Path.of(arguments[0]) : generate()), given);
      }
    } catch (CommandLineOptionException e) {
      exit(2, e.getMessage());
    } catch (NoBenchmarksException e) {
      exit(2, "no benchmark or folder has that name. List the benchmarks with -l.");
    } catch (KithException | RunnerException e) {
      exit(1, e.getMessage());
    }
  }

  private static boolean namesFolder(String argument) {
    return !argument.startsWith("-")
        && (argument.contains("/") || Files.isDirectory(Path.of(argument)));
  }

  private static Path generate() throws IOException {
    Path folder = Files.createTempDirectory("kith-jmh-");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    Generator.generate(folder, GENERATED_SCALE, 1, Progress.NONE);
    return folder;
  }

  private static void run(DataSet data, CommandLineOptions given) throws RunnerException {
    try (var scratch = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      scratch.database().close();
      List<String> forFork =
          new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
      forFork.addAll(Loaded.jvmOptions(data, scratch.folder()));
      forFork.addAll(given.getJvmArgs().orElse(List.of()));
      var options =
          new OptionsBuilder()
              .parent(given)
              .jvmArgs(forFork.toArray(String[]::new))
              .addProfiler(AllocationProfiler.class)
              .shouldFailOnError(given.shouldFailOnError().orElse(true));
      new Runner(options.build()).run();
    }
  }

  private static void exit(int status, @Nullable String message) {
    System.err.println("jmh: " + message);
    System.exit(status);
  }
}
