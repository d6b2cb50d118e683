package org.kithdb.internal.cli.output;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.kithdb.loader.Progress;

/** A bar that shows the current task and then erases itself. */
public final class TerminalProgress implements Progress {
  private static final int COLUMNS = 78;
  private static final int REDRAW_MILLIS = 200;

  private final PrintWriter err;
  private volatile @Nullable ProgressBar bar;

  TerminalProgress(PrintWriter err) {
    this.err = err;
  }

  /** Draws on {@code err} if the launcher found it to be a terminal, and otherwise nowhere. */
  public static Progress on(PrintWriter err) {
    return Boolean.getBoolean("kith.terminal") ? new TerminalProgress(err) : NONE;
  }

  @Override
  public void start(String task, long total) {
    bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REDRAW_MILLIS)
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, COLUMNS))
            .build();
  }

  @Override
  public void advance(long amount) {
    ProgressBar current = bar;
    if (current != null) {
      current.stepBy(amount);
    }
  }

  @Override
  public void finish() {
    ProgressBar finished = bar;
    if (finished != null) {
      // Waits for a last drawing on the library's thread, so nothing can follow the erasure.
      finished.close();
      bar = null;
      draw("");
    }
  }

  private void draw(String line) {
    err.print("\r\033[K" + line);
    err.flush();
  }
}
