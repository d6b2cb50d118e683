package org.kithdb.internal.loader.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Database;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.query.Point;

class ExportedValuesTest {
  @ParameterizedTest
  @EnumSource(names = {"CSV", "JSONL"})
  void pointsAndArraysSurviveAnExport(ExportFormat format, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.csv"),
            "id:ID,p:point,b:byte[],f:float[]\n1,\"{x:1, y:2}\",1;-2,0.1\n");
    Map<String, Object> values =
        Map.of("p", Point.cartesian(1, 2), "b", new byte[] {1, -2}, "f", new float[] {0.1f});
    try (Database db = Database.inMemory();
        Database copy = Database.inMemory()) {
      new Import().nodes("Imported", file).into(db);
      db.update(tx -> tx.createNode("Created", values));
      Export export = db.read(tx -> Export.write(tx, folder.resolve("out"), format));
      new Import().schema(export.schemaFile()).into(copy);
      for (String label : List.of("Imported", "Created")) {
        Map<String, Object> read =
            copy.read(tx -> tx.nodes(label).findAny().orElseThrow().properties());
        assertThat(read).containsAllEntriesOf(values);
      }
    }
  }
}
