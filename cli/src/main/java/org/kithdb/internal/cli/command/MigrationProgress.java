package org.kithdb.internal.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.loader.Progress;

/** Says on standard error that an opening migrates the files, and shows a bar on a terminal. */
final class MigrationProgress implements DoubleConsumer, AutoCloseable {
  private static final int STEPS = 100;

  private final Path folder;
  private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);
  private final Progress bar = TerminalProgress.on(err);
  private boolean started;
  private long stepsDone;

  MigrationProgress(Path folder) {
    this.folder = folder;
  }

  @Override
  public void accept(double done) {
    if (!started) {
      started = true;
      err.printf("Migrating %s to file format 2, which earlier releases cannot open.%n", folder);
      bar.start("Migrating", STEPS);
    }
    long steps = (long) (done * STEPS);
    bar.advance(steps - stepsDone);
    stepsDone = steps;
  }

  @Override
  public void close() {
    bar.finish();
  }
}
