package org.kithdb.internal.bench.validation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.error.StorageException;
import org.kithdb.internal.snb.interactive.Operation;

/** Collects complex reads and their answers, in the format that {@link Validation} replays. */
public final class AnswerFile {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> lines = new ArrayList<>();

  /** Adds one call. */
  public void add(Operation read, Record parameters, List<? extends Record> rows) {
    ObjectNode call = JSON.createObjectNode();
    JsonNode given = JSON.valueToTree(parameters);
    given.forEachEntry((name, value) -> call.set(Case.key(read, name), value));
    switch (read) {
      case IC4, IC6, IC10, IC11 -> call.put("limit", 10);
      case IC1, IC2, IC3, IC5, IC7, IC8, IC9, IC12 -> call.put("limit", 20);
      case IC13, IC14 -> {}
      default -> throw new IllegalArgumentException(read + " is not a complex read");
    }
    JsonNode result = JSON.valueToTree(read == Operation.IC13 ? rows.getFirst() : rows);
    lines.add(call + "|" + result);
  }

  /** Writes the calls in the order that they were added. */
  public void write(Path file) {
    try {
      Files.write(file, lines);
    } catch (IOException e) {
      throw new StorageException(
          file + ": cannot write the answers. Give a file in a folder that you can write to.", e);
    }
  }
}
