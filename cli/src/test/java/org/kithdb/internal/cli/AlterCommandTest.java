package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

class AlterCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void create() {
    Pattern roads = Pattern.node("a", "City").and("b", "City").edge("a", "ROAD", "b");
    try (Database db = Database.open(folder)) {
      db.declare(
          Nodes.of("City").key("name", Type.STRING).property("size", Type.INT),
          Edges.of("City", "ROAD", "City").property("km", Type.INT),
          DerivedCount.of("roads", roads, "a"),
          DerivedList.of("near", roads, "b"));
      db.update(
          tx -> {
            Node lyon = tx.createNode("City", Map.of("name", "Lyon", "size", 5, "motto", "Avant"));
            tx.createEdge(lyon, "ROAD", lyon, Map.of("km", 12));
          });
    }
  }

  @Test
  void eachActionChangesTheDatabase() {
    Stream.of(
            "rename-derived-list near close",
            "drop-derived-list close",
            "drop-derived-property --label City roads",
            "rename-label City Town",
            "rename-type ROAD STREET",
            "rename-property --type STREET km length",
            "retype --label Town size double",
            "drop-key Town --memory-limit 64M",
            "retype --label Town name STRING --dictionary",
            "delete-property --label Town motto")
        .forEach(action -> alter(action).succeeded());
    try (Database db = Database.open(folder)) {
      assertThat(db.schema().declarations())
          .containsExactly(
              Nodes.of("Town").property("size", Type.DOUBLE).dictionary("name"),
              Edges.of("Town", "STREET", "Town").property("length", Type.INT));
      Map<String, Object> lyon =
          db.read(tx -> tx.nodes("Town").findAny().orElseThrow().properties());
      assertThat(lyon).isEqualTo(Map.of("name", "Lyon", "size", 5.0));
    }

    assertThat(alter("delete-edges STREET").succeeded()).contains("Deleted the edge type STREET");
    alter("delete-nodes Town").succeeded();
    try (Database db = Database.open(folder)) {
      assertThat(db.schema().declarations()).isEmpty();
    }
  }

  @Test
  void refusalsAndMistypedNamesFail() {
    assertThat(alter("delete-nodes Cty").failedWith(1)).contains("no label Cty");
    assertThat(alter("delete-nodes City").failedWith(1)).contains("City.roads");
    assertThat(alter("retype --label City motto LONG").failedWith(1)).contains("Avant");
    assertThat(kith("alter", folder.resolve("none"), "drop-key", "City").failedWith(1))
        .contains("no database");
  }

  @Test
  void wrongUsageSaysWhatIsMissing() {
    assertThat(kith("alter", folder).failedWith(2)).contains("action");
    assertThat(kith("alter", "drop-key", "City").failedWith(2)).contains("DB");
    assertThat(kith("alter", "retype", "--help").succeeded()).contains("VALUE_TYPE");
    assertThat(alter("delete-property size").failedWith(2)).contains("--label");
    assertThat(alter("retype --label City size LONG --dictionary").failedWith(2))
        .contains("STRING");
  }

  private Ran alter(String action) {
    return kith(Stream.concat(Stream.of("alter", folder), Stream.of(action.split(" "))).toArray());
  }
}
