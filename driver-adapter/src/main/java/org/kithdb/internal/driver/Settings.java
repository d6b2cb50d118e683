package org.kithdb.internal.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.error.KithException;
import org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration;
import org.ldbcouncil.snb.driver.control.DriverConfiguration;
import org.ldbcouncil.snb.driver.control.DriverConfigurationException;

/** The driver's properties, under its short keys so that either spelling can override the other. */
final class Settings {
  private final Map<String, String> values = new HashMap<>();

  /** Of two layers that set a property, the earlier wins. */
  Settings(List<Map<String, String>> layers) {
    for (Map<String, String> layer : layers) {
      ConsoleAndFileDriverConfiguration.convertLongKeysToShortKeys(new HashMap<>(layer))
          .forEach(values::putIfAbsent);
    }
  }

  Settings copy() {
    return new Settings(List.of(values));
  }

  /** The folder that the user named, or else a new temporary one. */
  Path createResultsFolder() throws IOException {
    String named = configuration().resultDirPath();
    return has(ConsoleAndFileDriverConfiguration.RESULT_DIR_PATH_ARG)
        ? Files.createDirectories(Path.of(named))
        : Files.createTempDirectory("kith-driver-");
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  void set(String key, Object value) {
    values.put(key, value.toString());
  }

  void setDefault(String key, Object value) {
    values.putIfAbsent(key, value.toString());
  }

  double positive(String key) {
    String text = values.getOrDefault(key, "");
    try {
      double value = Double.parseDouble(text);
      if (value > 0 && Double.isFinite(value)) {
        return value;
      }
    } catch (NumberFormatException _) {
      // Refused below, like any other wrong value.
    }
    throw new KithException("%s must be a positive number, not \"%s\".".formatted(key, text));
  }

  DriverConfiguration configuration() {
    try {
      return ConsoleAndFileDriverConfiguration.fromParamsMap(new HashMap<>(values));
    } catch (DriverConfigurationException | IllegalArgumentException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new KithException(
          "The driver cannot read a property (%s). Check -p and -P.".formatted(reason), e);
    }
  }
}
