package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.Import;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class ImportTest extends Imports {
  @Test
  void aDanglingEdgeNamesFileLineColumnAndKey() throws IOException {
    Path roads = file("roads.csv", "from,to\n1,2\n2,77\n");

    assertThat(refusal(cities("id\n1\n2\n").edges("ROAD", "City", "City", roads)))
        .contains("roads.csv:3: no City has id 77 (column 2, \"to\")");
  }

  @Test
  void aFailedImportDoesNotSpoilTheNext() throws IOException {
    Path db = folder.resolve("db");
    cities("id\n1\n").into(db);
    try (Database open = Database.open(db)) {
      for (int i = 0; i < 2; i++) {
        assertThatThrownBy(() -> cities("id\n2\n1\n").into(open))
            .hasMessageContaining("cities.csv:3: another City already has id 1");
      }
      cities("id\n2\n").into(open);
    }
    try (Database reopened = Database.open(db)) {
      assertThat(dump(reopened)).containsExactly("City{id=1}", "City{id=2}");
    }
  }

  @Test
  void anExistingDatabaseKeepsItsNamesAndTypesAndLendsItsNodes() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("code,zipCode\n007,01\n").into(db);
      cities("Zip Code,CODE,size\n12,8,3\n")
          .edges("ROAD", "City", "City", file("r.csv", "to,from,km\n8,007,1.5\n"))
          .into(db);

      assertThat(dump(db))
          .containsExactly(
              "City{code='007', zipCode='01'}",
              "City{code='8', size=3, zipCode='12'}",
              "City-ROAD-City 0>1{km=1.5}");
    }
  }

  @Test
  void optionsNameKeysEndsAndTypes() throws IOException {
    Import job =
        cities("size,name\n1,Oslo\nNA,Bern\n")
            .key("City", "name")
            .nullText("NA")
            .type("City.size", Type.DOUBLE)
            .edges("ROAD", null, null, file("r.csv", "km,a,b\n5,Bern,Oslo\n"))
            .ends("ROAD", "a", "b");

    assertThat(graph(job))
        .containsExactly(
            "City{name='Oslo', size=1.0}", "City{name='Bern'}", "City-ROAD-City 1>0{km=5}");
    assertThat(refusal(job.type("City.sise", Type.INT))).contains("City.sise");
  }

  @Test
  void neo4jHeadersWorkAsTheyAre() throws IOException {
    Path part = folder.resolve("part2.csv.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(part))) {
      out.write("b,,x,,Shop\n".getBytes(UTF_8));
    }
    Import job =
        new Import()
            .nodes(
                null,
                file("header.csv", ":ID,size:int,n:IGNORE,tags:long[],:LABEL\n"),
                file("part1.csv", "a,7,x,1;2,City;Port\n"),
                part)
            .nodes(null, file("p.csv", "sku:ID(Product),:LABEL\na,Product\n"))
            .edges(null, null, null, file("e.csv", ":START_ID,:END_ID,:TYPE\nb,a,IN\na,a,ROAD\n"))
            .edges("SELLS", null, null, file("s.csv", ":END_ID(Product),:START_ID\na,b\n"));

    assertThat(graph(job))
        .containsExactly(
            "City:Port{size=7, tags=[1, 2]}",
            "Shop{}",
            "Product{sku='a'}",
            "Shop-IN-City 0>0{}",
            "City-ROAD-City 0>0{}",
            "Shop-SELLS-Product 0>0{}");
  }

  @Test
  void badRowsAreCountedAndWrittenWithTheirReasons() throws IOException {
    Path schema = folder.resolve("schema.yaml");
    new SchemaFile(
            List.of(
                Nodes.of("City").key("id", Type.LONG).property("zip", Type.INT),
                new Unique("City", "zip"),
                Edges.of("City", "TWIN", "City").single()),
            List.of(),
            List.of())
        .write(schema);
    Path bad = folder.resolve("bad.txt");
    Import job =
        cities("id,zip\n1,10\n1,11\n2,\"x\ny\"\n3,10\n4\n,12\n3,11\n")
            .schema(schema)
            .edges("TWIN", null, null, file("t.csv", "a,b\n1,2\n1,3\n1,1\n"));
    assertThat(refusal(cities("id,zip\n1,10\n3,10\n").schema(schema)))
        .contains("cities.csv:3: another City already has zip 10 (column 2");
    file("cities.csv", "id,zip\n1,10\n1,11\n2,\"x\ny\"\n3,10\n4\n,12\n3,11\n");

    assertThat(graph(job.skipBadRows(bad)))
        .containsExactly("City{id=1, zip=10}", "City{id=3, zip=11}", "City-TWIN-City 0>1{}");
    Files.delete(bad);
    assertThat(job.into(folder.resolve("again")).skippedRows()).isEqualTo(7);
    assertThat(Files.readAllLines(bad))
        .anyMatch(line -> line.contains("t.csv:4: this City already has a TWIN edge"))
        .filteredOn(line -> !line.startsWith("# "))
        .containsExactly("1,11", "2,\"x", "y\"", "3,10", "4", ",12", "1,2", "1,1");
  }

  @Test
  void aFailureInTheLastFileLeavesAnExistingDatabaseAsItWas() throws IOException {
    Path db = folder.resolve("db");
    cities("id\n1\n").into(db);
    Import job =
        cities("id,size\n2,5\n").edges("ROAD", "City", "City", file("r.csv", "a,b\n1,2\n2,3\n"));

    assertThatThrownBy(() -> job.into(db)).hasMessageContaining("r.csv:3");
    try (Database reopened = Database.open(db)) {
      assertThat(dump(reopened)).containsExactly("City{id=1}");
      assertThat(reopened.schema().relations()).isEmpty();
    }
  }

  @Test
  void theFileOfBadRowsLosesNothing() throws IOException {
    Path bad = folder.resolve("bad.txt");
    cities("id\n1\n1\n").skipBadRows(bad).into(folder.resolve("a"));
    cities("id\n2\n2\n").skipBadRows(bad).into(folder.resolve("b"));
    assertThat(Files.readAllLines(bad)).contains("1", "2");

    Path other = file("schema.yaml", "# Mine\nnodes: []\n");
    assertThat(refusal(cities("id\n1\n1\n").skipBadRows(other))).contains("holds something else");
  }

  @Test
  void noCellLosesDigitsToASettledTypeUnlessAsked() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("id,area:double\n7,1.5\n").into(db);
      for (String row : List.of("008,1", "8,9007199254740993")) {
        assertThatThrownBy(() -> cities("id,area\n" + row).into(db))
            .hasMessageContaining("would not keep");
      }
      Import roads = new Import().edges("ROAD", "City", "City", file("r.csv", "a,b\n007,7\n"));
      assertThatThrownBy(() -> roads.into(db)).hasMessageContaining("no City has id \"007\"");
      cities("id\n008\n").type("id", Type.LONG).into(db);
      assertThat(dump(db)).contains("City{id=8}");
    }
    assertThat(refusal(cities("id,at\n1,20240102103000\n").type("at", Type.DATETIME)))
        .contains("expected a time");
  }
}
