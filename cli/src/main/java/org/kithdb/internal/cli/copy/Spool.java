package org.kithdb.internal.cli.copy;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.schema.NodeTable;

/**
 * Writes nodes and edges as they come, in the files of an export in JSON Lines. They declare
 * nothing, and every value is in {@code :PROPERTIES}, so an import makes of them what Cypher would
 * have made: no keys, no types, and no guesses about names.
 */
final class Spool implements Closeable {
  /** Each table has an open file. The nodes of further labels join the unlabelled ones. */
  private static final int MOST_TABLES = 512;

  private record Rows(Path file, JsonGenerator json) {}

  private final Path folder;
  private final Map<String, Rows> tables = new LinkedHashMap<>();
  private final List<JsonGenerator> open = new ArrayList<>();
  private @Nullable Rows edges;

  Spool(Path folder) {
    this.folder = folder;
  }

  void addNode(long id, List<String> labels, Map<String, Object> properties) throws IOException {
    labels.forEach(Identifiers::requireValid);
    String table = tableOf(labels);
    Rows rows = tables.get(table);
    if (rows == null) {
      rows = newFile();
      tables.put(table, rows);
    }
    JsonGenerator json = rows.json;
    json.writeStartObject();
    json.writeNumberField(":ID", id);
    List<String> others = labels.stream().filter(label -> !label.equals(table)).toList();
    if (!others.isEmpty()) {
      json.writeFieldName(":LABEL");
      JsonValues.write(others, json);
    }
    endRow(properties, json);
  }

  private String tableOf(List<String> labels) {
    return labels.stream()
        .filter(label -> tables.size() < MOST_TABLES || tables.containsKey(label))
        .findFirst()
        .orElse(NodeTable.UNLABELLED);
  }

  void addEdge(long source, String type, long target, Map<String, Object> properties)
      throws IOException {
    if (edges == null) {
      edges = newFile();
    }
    JsonGenerator json = edges.json;
    json.writeStartObject();
    json.writeNumberField(":START_ID", source);
    json.writeNumberField(":END_ID", target);
    json.writeStringField(":TYPE", Identifiers.requireValid(type));
    endRow(properties, json);
  }

  private static void endRow(Map<String, Object> properties, JsonGenerator json)
      throws IOException {
    if (!properties.isEmpty()) {
      json.writeObjectFieldStart(":PROPERTIES");
      for (Map.Entry<String, Object> property : properties.entrySet()) {
        json.writeFieldName(Identifiers.requireValid(property.getKey()));
        JsonValues.write(property.getValue(), json);
      }
      json.writeEndObject();
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private Rows newFile() throws IOException {
    Path file = folder.resolve(open.size() + ".jsonl");
    JsonGenerator json = JsonValues.generator(Files.newBufferedWriter(file));
    open.add(json.setRootValueSeparator(null));
    return new Rows(file, json);
  }

  /** Writes the schema file that lists the others, which are complete once this is closed. */
  Path writeSchema() throws IOException {
    List<NodeInput> nodes = new ArrayList<>();
    tables.forEach(
        (label, rows) ->
            nodes.add(new NodeInput(label, rows.file, FileOptions.NONE, null, Map.of())));
    List<EdgeInput> all =
        edges == null
            ? List.of()
            : List.of(
                new EdgeInput(
                    null, null, null, edges.file, FileOptions.NONE, null, null, Map.of()));
    Path schema = folder.resolve("schema.yaml");
    SchemaFile.ofExport(List.of(), nodes, all).write(schema);
    return schema;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.toArray(Closeable[]::new));
  }
}
