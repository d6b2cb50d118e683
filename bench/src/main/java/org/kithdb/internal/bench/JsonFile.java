package org.kithdb.internal.bench;

import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.kithdb.error.StorageException;

/** Writes a benchmark's result, with names in snake case. */
public final class JsonFile {
  private static final ObjectWriter JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .build()
          .writerWithDefaultPrettyPrinter();

  private JsonFile() {}

  /** Writes {@code result} as one JSON object. */
  public static void write(Path file, Record result) {
    try {
      Files.writeString(file, JSON.writeValueAsString(result) + "\n");
    } catch (IOException e) {
      throw new StorageException(
          file + ": cannot write the result. Give a file in a folder that you can write to.", e);
    }
  }
}
