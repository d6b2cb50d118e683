package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;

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
