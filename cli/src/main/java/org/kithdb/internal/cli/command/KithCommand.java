package org.kithdb.internal.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command has: two streams, and a way to refuse its arguments. It fails by throwing. */
public abstract class KithCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  /** Does the command's work. */
  protected abstract void run() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    try {
      run();
    } catch (OutOfMemoryError e) {
      // Picocli hands only exceptions to its handler.
      return Failures.report(e, err());
    }
    return ExitCode.OK;
  }

  /** Where results go. */
  protected final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** Where progress and remarks go. */
  protected final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** The failure to throw when the arguments are wrong. */
  protected final ParameterException wrongUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Refuses the arguments unless {@code condition} holds. */
  protected final void require(boolean condition, String message) {
    if (!condition) {
      throw wrongUsage(message);
    }
  }

  /** Refuses an option's value unless it is from {@code least} to {@code most}. */
  protected final void requireRange(String option, double value, long least, long most) {
    require(
        value >= least && value <= most,
        "%s must be from %s to %s.".formatted(option, least, most));
  }

  /** Refuses an option's value unless it is above 0, up to {@code most}. */
  protected final void requirePositive(String option, double value, long most) {
    require(value > 0 && value <= most, "%s must be above 0, up to %s.".formatted(option, most));
  }
}
