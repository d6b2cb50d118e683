package org.kithdb.internal.driver;

import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.DB_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.MODE_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.RESULT_DIR_PATH_ARG;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.loader.Progress;
import org.ldbcouncil.snb.driver.Client;
import org.ldbcouncil.snb.driver.ClientException;
import org.ldbcouncil.snb.driver.client.ClientMode;
import org.ldbcouncil.snb.driver.control.LocalControlService;
import org.ldbcouncil.snb.driver.control.OperationMode;
import org.ldbcouncil.snb.driver.temporal.SystemTimeSource;

/** One run of the driver: the steps of its {@code main}, without the exit. */
final class DriverRun implements AutoCloseable {
  private final Settings settings;
  private final Connection connection;
  private final Progress progress;
  private final Path results;
  private final Path logFile;
  private final DriverLog log;

  DriverRun(
      OperationMode mode, Settings given, Connection connection, Path results, Progress progress)
      throws IOException {
    settings = given.copy();
    settings.set(MODE_ARG, mode);
    settings.setDefault(DB_ARG, KithDb.class.getName());
    settings.set(RESULT_DIR_PATH_ARG, results);
    this.results = Files.createDirectories(results);
    this.connection = connection;
    this.progress = progress;
    logFile = results.resolve("driver.log");
    log = new DriverLog(logFile, progress);
  }

  Settings settings() {
    return settings;
  }

  Path results() {
    return results;
  }

  Connection connection() {
    return connection;
  }

  Optional<String> firstFailure() {
    return connection.firstFailure();
  }

  /** Runs the mode to its end, and returns what the driver makes of it. */
  Optional<Object> execute(String task, long operations) {
    progress.start(task, Math.max(1, operations));
    try {
      return guarded(
          () ->
              Optional.ofNullable(
                  ScopedValue.where(KithDb.CONNECTION, connection).call(this::drive)));
    } finally {
      progress.finish();
    }
  }

  /** Calls into the driver. If that fails, the user gets the reason and the log gets the trace. */
  <T> T guarded(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      log.failure(e);
      String reason = firstFailure().orElseGet(() -> reason(e));
      throw new KithException("The driver aborted: %s%nSee %s.".formatted(reason, logFile), e);
    }
  }

  private @Nullable Object drive() throws ClientException {
    var clock = new SystemTimeSource();
    // The benchmark sets its own start time before each phase, and the other modes have none.
    var control =
        new LocalControlService(clock.nowAsMilli(), settings.configuration(), _ -> log, clock);
    try {
      ClientMode<?> mode = new Client().getClientModeFor(control);
      mode.init();
      return mode.startExecutionAndAwaitCompletion();
    } finally {
      control.shutdown();
    }
  }

  private static String reason(Exception failure) {
    Throwable cause = Throwables.getRootCause(failure);
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse(cause.toString());
  }

  @Override
  public void close() {
    log.close();
  }
}
