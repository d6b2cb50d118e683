package org.kithdb.internal.loader.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.TestFiles;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class ExportTest {
  private final Database database = Database.inMemory();
  @TempDir Path parent;
  private Path folder;

  @BeforeEach
  void chooseFolder() {
    folder = parent.resolve("out");
  }

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void csvQuotesEveryStringAndLeavesNullEmpty() throws IOException {
    addCities();

    assertThat(export(ExportFormat.CSV)).isEqualTo(new Export(folder.resolve("schema.yaml"), 3, 3));
    assertThat(lines("City.csv"))
        .containsExactly(
            "\"id\",\"name\",\"founded\",\"tags\",\":LABEL\"",
            "9007199254740993,\"A, \"\"B\"\"\",1850-03-04,\"[1,\"\"x\"\"]\",\"Port;a\\;b\"",
            "2,\"\",,,");
    assertThat(lines("Note.csv")).containsExactly("\":ID\"", "0");
    assertThat(lines("ROAD.csv"))
        .containsExactly(
            "\":START_ID\",\":END_ID\",\"opened\"", "9007199254740993,2,1970-01-01T00:00:00Z");
    assertThat(lines("ABOUT.csv"))
        .containsExactly(
            "\":START_ID\",\":END_ID\",\":START_LABEL\",\":END_LABEL\"",
            "0,2,\"Note\",\"City\"",
            "0,0,\"Note\",\"Note\"");
  }

  @Test
  void jsonLinesLeaveNullsOut() throws IOException {
    addCities();
    export(ExportFormat.JSONL);

    assertThat(lines("City.jsonl"))
        .containsExactly(
            """
            {"id":9007199254740993,"name":"A, \\"B\\"","founded":"1850-03-04",\
            "tags":[1,"x"],":LABEL":["Port","a;b"]}\
            """,
            "{\"id\":2,\"name\":\"\"}");
    assertThat(lines("ROAD.jsonl"))
        .containsExactly(
            "{\":START_ID\":9007199254740993,\":END_ID\":2,\"opened\":\"1970-01-01T00:00:00Z\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1"})
  void spreadsheetHasNoFormulaInAKeyValueHeaderOrLabel(String formula) throws IOException {
    database.declare(
        Nodes.of("N")
            .key("id", Type.STRING)
            .property(formula, Type.STRING)
            .property("n", Type.INT));
    database.update(
        tx -> {
          Node node = tx.createNode("N", Map.of("id", formula, formula, formula, "n", -5));
          tx.addLabel(node, formula);
          tx.createEdge(node, "E", node);
        });
    Export export = export(ExportFormat.SPREADSHEET);

    String inert = "\"'" + formula + "\"";
    assertThat(lines("N.csv"))
        .containsExactly(
            "\uFEFF\"id\",\"'" + formula.strip() + "\",\"n\",\":LABEL\"",
            String.join(",", inert, inert, "-5", inert));
    assertThat(lines("E.csv")).endsWith(inert + "," + inert);
    assertThat(SchemaFile.read(export.schemaFile()).nodeInputs()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "@SUM(A1)", "-A1", "+1+cmd|x", "\t=1", "'=1", "''@a"})
  void csvGuardsAFormulaAndItsImportTakesTheGuardOff(String formula) throws IOException {
    database.declare(Nodes.of("N").key("id", Type.STRING).property("=p", Type.STRING));
    database.update(
        tx -> {
          Node node = tx.createNode("N", Map.of("id", formula, "=p", "+44 20 7946-0958"));
          tx.createNode("N", Map.of("id", "'tis", "=p", "'-5"));
          tx.addLabel(node, "@L");
          tx.createEdge(node, "E", node);
        });
    Export export = export(ExportFormat.CSV);

    assertThat(lines("N.csv"))
        .containsExactly(
            "\"id\",\"'=p\",\":LABEL\"",
            "\"'" + formula + "\",\"+44 20 7946-0958\",\"'@L\"",
            "\"'tis\",\"'-5\",");
    try (Database copy = Database.inMemory()) {
      new Import().schema(export.schemaFile()).into(copy);
      folder = parent.resolve("raw");
      copy.read(tx -> Export.write(tx, folder, ExportFormat.RAW));
    }
    assertThat(lines("N.csv"))
        .containsExactly(
            "\"id\",\"=p\",\":LABEL\"",
            '"' + formula + "\",\"+44 20 7946-0958\",\"@L\"",
            "\"'tis\",\"'-5\",");
    assertThat(lines("E.csv")).endsWith('"' + formula + "\",\"" + formula + '"');
  }

  @Test
  void oddLabelsGetDistinctFilesInsideTheFolder() throws IOException {
    List<String> labels = List.of("../up", "a/b", "a b", "A_B", "NUL", "schema", "x".repeat(60));
    labels.forEach(label -> database.declare(Nodes.of(label)));
    database.declare(Edges.of("NUL", "Schema", "NUL"));
    Export export = export(ExportFormat.CSV);

    assertThat(TestFiles.contents(parent).keySet())
        .map(file -> Path.of("out").relativize(file).toString())
        .containsExactlyInAnyOrder(
            "___up.csv",
            "a_b.csv",
            "a_b-2.csv",
            "A_B-3.csv",
            "NUL_.csv",
            "schema.csv",
            "x".repeat(50) + ".csv",
            "Schema-2.csv",
            "schema.yaml");
    assertThat(SchemaFile.read(export.schemaFile()).nodeInputs())
        .map(NodeInput::label)
        .isEqualTo(labels);
  }

  @Test
  void emptyFolderIsFilledAndThenRefused() throws IOException {
    addCities();
    Files.createDirectory(folder);
    export(ExportFormat.CSV);
    Map<Path, String> first = TestFiles.contents(folder);

    assertThatThrownBy(() -> export(ExportFormat.JSONL))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(folder.toString(), "not an empty folder");
    assertThat(TestFiles.contents(folder)).hasSize(5).isEqualTo(first);
  }

  @Test
  void fileInTheFoldersPlaceIsKept() throws IOException {
    Files.writeString(folder, "mine");

    assertThatThrownBy(() -> export(ExportFormat.CSV)).hasMessageContaining("not an empty folder");
    assertThat(folder).hasContent("mine");
  }

  @Test
  void failureLeavesNoFolder() {
    addCities();
    var failing =
        new Progress() {
          @Override
          public void start(String task, long total) {}

          @Override
          public void advance(long amount) {
            throw new IllegalStateException("stopped");
          }

          @Override
          public void finish() {}
        };

    assertThatThrownBy(
            () -> database.read(tx -> Export.write(tx, folder, ExportFormat.CSV, failing)))
        .hasMessage("stopped");
    assertThat(parent).isEmptyDirectory();
  }

  private void addCities() {
    database.declare(
        Nodes.of("City")
            .key("id", Type.LONG)
            .property("name", Type.STRING)
            .property("founded", Type.DATE)
            .property("tags", Type.LIST),
        Nodes.of("Note"),
        Edges.of("City", "ROAD", "City").property("opened", Type.DATETIME));
    database.update(
        tx -> {
          Node port = tx.createNode("City", Map.of("id", (1L << 53) + 1, "name", "A, \"B\""));
          tx.setProperty(port, "founded", LocalDate.of(1850, 3, 4));
          tx.setProperty(port, "tags", List.of(1L, "x"));
          tx.addLabel(port, "Port");
          tx.addLabel(port, "a;b");
          Node nameless = tx.createNode("City", Map.of("id", 2L, "name", ""));
          Node note = tx.createNode("Note", Map.of());
          tx.createEdge(port, "ROAD", nameless, Map.of("opened", Instant.EPOCH));
          tx.createEdge(note, "ABOUT", nameless);
          tx.createEdge(note, "ABOUT", note);
          tx.delete(tx.createNode("City", Map.of("id", 3L)));
        });
  }

  private Export export(ExportFormat format) {
    return database.read(tx -> Export.write(tx, folder, format, Progress.NONE));
  }

  private List<String> lines(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file));
  }
}
