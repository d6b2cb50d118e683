package org.kithdb.internal.loader.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class ParquetExportTest {
  @TempDir Path folder;

  @Test
  void otherProgramsFindTypedColumnsAndTheShapeOfGraphFrames() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx ->
              tx.createEdge(
                  tx.createNode(
                      "A", Map.of("id", "007", "day", LocalDate.EPOCH, "at", LocalTime.NOON)),
                  "_R",
                  tx.createNode("B", Map.of("Label", 2.0)),
                  Map.of("since", Instant.EPOCH)));
      db.read(tx -> Export.write(tx, folder, ExportFormat.PARQUET));
    }
    Map<String, Object> source = onlyRow("vertices/A.parquet");
    Map<String, Object> target = onlyRow("vertices/B.parquet");

    assertThat(source)
        .containsAllEntriesOf(
            Map.of(
                "label",
                "A",
                "id_",
                "007",
                "day",
                LocalDate.EPOCH,
                "at",
                "{\"localtime\":\"12:00\"}"));
    assertThat(target).containsEntry("Label_", 2.0).doesNotContainEntry("id", source.get("id"));
    assertThat(onlyRow("edges/x_R.parquet"))
        .containsEntry("src", source.get("id"))
        .containsEntry("dst", target.get("id"))
        .containsEntry("relationship", "_R")
        .containsEntry("since", Instant.EPOCH);
  }

  @Test
  void anExportMergesByKey() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            tx.declare(Nodes.of("A").key("id", Type.STRING));
            tx.createEdge(
                tx.createNode("A", Map.of("id", "x")), "R", tx.createNode("A", Map.of("id", "y")));
          });
      Export before = db.read(tx -> Export.write(tx, folder.resolve("a"), ExportFormat.PARQUET));
      new Import().schema(before.schemaFile()).merge().into(db);
      Export after = db.read(tx -> Export.write(tx, folder.resolve("b"), ExportFormat.PARQUET));

      assertThat(after.nodes()).isEqualTo(2);
      assertThat(after.edges()).isEqualTo(1);
    }
  }

  private Map<String, Object> onlyRow(String name) throws IOException {
    try (ParquetFileReader file = ParquetFileReader.open(InputFile.of(folder.resolve(name)));
        RowReader rows = file.rowReader()) {
      assertThat(rows.hasNext()).isTrue();
      rows.next();
      Map<String, Object> row = new HashMap<>();
      for (int column = 0; column < rows.getFieldCount(); column++) {
        row.put(rows.getFieldName(column), rows.getValue(column));
      }
      assertThat(rows.hasNext()).isFalse();
      return row;
    }
  }
}
