package org.kithdb.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.LoadReports.Advanced;
import org.kithdb.internal.bench.LoadReports.Failed;
import org.kithdb.internal.bench.LoadReports.Finished;
import org.kithdb.internal.bench.LoadReports.Loaded;
import org.kithdb.internal.bench.LoadReports.Started;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;

/**
 * Loads a data set in a JVM of its own, like this one, so that the load's heap and compiled code
 * stay out of what is measured afterwards. The child never outlives its parent.
 */
final class ChildLoad {
  private final DataSet data;
  private final Indexing indexing;
  private final Progress progress;
  private volatile @Nullable Process child;

  ChildLoad(DataSet data, Indexing indexing, Progress progress) {
    this.data = data;
    this.indexing = indexing;
    this.progress = progress;
  }

  /**
   * The child: loads the graph in the first folder into the second, with the indexing named third.
   */
  public static void main(String[] arguments) {
    Thread.ofPlatform().daemon().start(ChildLoad::endWithParent);
    var reports = new LoadReports();
    try {
      DataSet data = DataSet.locate(Path.of(arguments[0]));
      Indexing indexing = Indexing.valueOf(arguments[2]);
      reports.send(
          new Loaded(ScratchDatabase.loadHere(data, indexing, Path.of(arguments[1]), reports)));
    } catch (KithException | UncheckedIOException e) {
      reports.send(new Failed(String.valueOf(e.getMessage())));
    } catch (OutOfMemoryError e) {
      reports.send(new Failed("Java ran out of memory. Give it more: KITH_OPTS=-Xmx8g."));
    }
  }

  /** Returns once the database is durable and the child is gone. */
  LoadCost into(Path folder) {
    try {
      Process started = new ProcessBuilder(command(folder)).redirectErrorStream(true).start();
      child = started;
      return follow(started);
    } catch (IOException e) {
      throw new KithException("The JVM that loads the data failed: " + e.getMessage(), e);
    } finally {
      stop();
    }
  }

  /** Ends the child, if there is one, and waits until it can write no more. Thread-safe. */
  void stop() {
    Process running = child;
    if (running != null) {
      running.toHandle().destroyForcibly();
      running.onExit().join();
    }
  }

  private List<String> command(Path folder) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(
        List.of(
            ChildLoad.class.getName(),
            data.graph().toString(),
            folder.toString(),
            indexing.name()));
    return command;
  }

  private LoadCost follow(Process process) throws IOException {
    LoadCost cost = null;
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line; (line = output.readLine()) != null; ) {
        switch (LoadReports.parse(line)) {
          case Started(String task, long total) -> progress.start(task, total);
          case Advanced(long amount) -> progress.advance(amount);
          case Finished _ -> progress.finish();
          case Loaded loaded -> cost = loaded.cost();
          case Failed(String message) -> throw new KithException(message);
          case null -> System.err.println(line);
        }
      }
    }
    if (cost == null) {
      progress.finish();
      throw new KithException(
          "The JVM that loads the data ended with status %s. If it was killed, free some memory."
              .formatted(process.onExit().join().exitValue()));
    }
    return cost;
  }

  /** The parent writes nothing, and its end of the pipe closes however it dies. */
  private static void endWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
