package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Unique;

class MergeTest extends Imports {
  private Import day(String cities, String roads) throws IOException {
    return cities(cities).edges("ROAD", "City", "City", file("roads.csv", roads)).merge();
  }

  @Test
  void aSecondRunChangesNothing() throws IOException {
    Import job =
        day(
            "id,name\n1,Oslo\n2,Bern\n",
            "from,to,km,at,day,tags:long[]\n1,2,1.0,2024-01-31T10:00Z,2024-01-31,1;2\n1,2,1.0,2024-01-31T10:00Z,2024-01-31,1;2\n1,2,2.5,2024-01-31T10:00+02:00,,\n2,2,,,,\n");
    Path path = folder.resolve("db");
    job.into(path);
    try (Database db = Database.open(path)) {
      List<String> first = dump(db);
      ImportReport report = job.into(db);
      assertThat(report.tables()).allMatch(table -> table.rows() == 0);
      assertThat(report.remarks())
          .contains("Nodes that were there, and are now up to date: 2. Edges that were there: 4.");
      assertThat(dump(db)).hasSize(6).isEqualTo(first);
    }
  }

  @Test
  void theNextDayUpdatesNodesAndOverwritesNoEdge() throws IOException {
    try (Database db = Database.inMemory()) {
      day("id,name,size\n1,Oslo,5\n2,Bern,6\n", "from,to,km\n1,2,7\n").into(db);
      day("id,name,size,mayor\n2,,8,yes\n3,Rome,9,\n", "from,to,km\n1,2,7\n1,2,7\n1,2,8\n3,2,7\n")
          .into(db);
      assertThat(dump(db))
          .containsExactly(
              "City{id=1, name='Oslo', size=5}",
              "City{id=2, mayor='yes', name='Bern', size=8}",
              "City{id=3, name='Rome', size=9}",
              "City-ROAD-City 0>1{km=7}",
              "City-ROAD-City 0>1{km=7}",
              "City-ROAD-City 0>1{km=8}",
              "City-ROAD-City 2>1{km=7}");
    }
  }

  @Test
  void aGraphWithNoSchemaMergesAlike() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx ->
              tx.createEdge(
                  tx.createNode("City", Map.of("id", 1L)),
                  "ROAD",
                  tx.createNode("City", Map.of("id", 2L)),
                  Map.of("km", 7L)));
      day("id,name\n1,Oslo\n2,Bern\n3,Rome\n", "from,to,km\n1,2,7\n3,1,9\n").into(db);
      List<String> cities =
          db.read(
              tx ->
                  tx.nodes("City")
                      .map(
                          city ->
                              city.get("name")
                                  + " "
                                  + city.edges(Direction.OUT).stream()
                                      .map(road -> road.get("km"))
                                      .toList())
                      .toList());
      assertThat(cities).containsExactly("Oslo [7]", "Bern []", "Rome [9]");
    }
  }

  private static List<String> describe(Database db) {
    return db.read(
        tx ->
            tx.nodes("City")
                .map(
                    city ->
                        JsonValues.objectText(new TreeMap<>(city.properties())).replace('"', '\'')
                            + city.neighbours(Direction.OUT).stream()
                                .map(other -> other.get("id"))
                                .toList())
                .sorted()
                .toList());
  }

  @Test
  void aUniquePropertyIdentifiesNodesThatHaveNoKey() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            tx.createNode("City", Map.of("id", 1L, "name", "Paris"));
            tx.declare(new Unique("City", "id"));
          });
      cities("name,id\nParis,2\n").merge().into(db);
      new Import().edges("ROAD", "City", "City", file("r.csv", "from,to\n2,1\n")).into(db);
      assertThat(describe(db))
          .containsExactly("{'id':1,'name':'Paris'}[]", "{'id':2,'name':'Paris'}[1]");
    }
  }

  @Test
  void aCellMatchesWhicheverTypeItsValueWasGiven() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            Node city = tx.createNode("City", Map.of("id", 1L, "zip", "12345"));
            tx.createEdge(city, "ROAD", city, Map.of("code", "12", "day", "2024-01-31"));
          });
      day("id,zip\n1,54321\nX9,\n", "from,to,code,day\n1,1,12,2024-01-31\n").into(db);
      assertThat(describe(db)).containsExactly("{'id':'X9'}[]", "{'id':1,'zip':'54321'}[1]");
    }
  }

  @Test
  void edgesReachNodesWithNoKeyThatTheFileLacksOrAnotherTableHolds() throws IOException {
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            tx.createNode("City", Map.of("id", 1L));
            tx.addLabel(tx.createNode("Port", Map.of("id", 2L)), "City");
          });
      day("id\n2\n3\n", "from,to\n1,2\n2,3\n3,1\n").into(db);
      new Import()
          .edges("RAIL", "City", "City", file("r.csv", "from,to\n3,1\n"))
          .key("City", "id")
          .into(db);
      assertThat(describe(db)).containsExactly("{'id':1}[2]", "{'id':2}[3]", "{'id':3}[1, 1]");
    }
  }

  @Test
  void rowsThatGiveAnyPropertiesPairWithTheirOwnEdges() throws IOException {
    Import job =
        day(
            "id\n1\n",
            ":START_ID,:END_ID,:PROPERTIES\n1,1,{\"a\":1}\n1,1,\"{\"\"a\"\":1,\"\"b\"\":2}\"\n1,1,\n");
    try (Database db = Database.inMemory()) {
      job.into(db);
      job.into(db);
      assertThat(describe(db)).containsExactly("{'id':1}[1, 1, 1]");
    }
  }

  @Test
  void aSecondEdgeListAddsItsNodesWhereTheyAreMereIds() throws IOException {
    try (Database db = Database.inMemory()) {
      for (String text : List.of("1 2\n", "1 2\n2 3\n")) {
        new Import().edges("ROAD", "City", "City", file("r.txt", text)).merge().into(db);
      }
      assertThat(describe(db)).containsExactly("{'id':1}[2]", "{'id':2}[3]", "{'id':3}[]");
    }
  }

  @Test
  void aNodeIsFoundByAnyOfItsLabels() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("id,size\n1,1\n").into(db);
      new Import().nodes(null, file("ports.csv", "id:ID,:LABEL\n2,Port;City\n")).into(db);
      day("id,size\n2,5\n", "from,to\n1,2\n").into(db);
      assertThat(dump(db))
          .containsExactly("City{id=1, size=1}", "Port:City{id=2, size=5}", "City-ROAD-Port 0>0{}");
    }
  }

  @Test
  void aKeyThatRepeatsInTheFileIsRefusedAndNothingChanges() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("id,size\n1,1\n").into(db);
      assertThatThrownBy(() -> cities("id,size\n1,2\n1,3\n").merge().into(db))
          .hasMessageContaining("cities.csv:3: another City already has id 1");
      assertThat(dump(db)).containsExactly("City{id=1, size=1}");
    }
  }
}
