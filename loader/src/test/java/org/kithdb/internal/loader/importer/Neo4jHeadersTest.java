package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.loader.Import;
import org.kithdb.query.Point;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class Neo4jHeadersTest extends Imports {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          datetime{timezone:Europe/Stockholm}   | 2018-05-10T10:30                | ZonedDateTime 2018-05-10T10:30+02:00[Europe/Stockholm]
          datetime{timezone:'Europe/Stockholm'} | 2018-01-10                      | ZonedDateTime 2018-01-10T00:00+01:00[Europe/Stockholm]
          datetime{timezone:+05:00}             | 2018-05-10T10:30Z               | Instant 2018-05-10T10:30:00Z
          datetime{timezone:+05:00}             | 2018-05-10T10:30[Europe/Berlin] | ZonedDateTime 2018-05-10T10:30+02:00[Europe/Berlin]
          datetime                              | 20180510T1030+0100              | ZonedDateTime 2018-05-10T10:30+01:00
          date                                  | 2015-W30-2                      | LocalDate 2015-07-21
          date                                  | 2015202                         | LocalDate 2015-07-21
          date                                  | 20150721                        | LocalDate 2015-07-21
          localdatetime                         | 2018-05-10T10:30:00.123456789   | LocalDateTime 2018-05-10T10:30:00.123456789
          localtime                             | 214032.142                      | LocalTime 21:40:32.142
          time                                  | 10:30                           | OffsetTime 10:30Z
          time{timezone:+02:00}                 | 10:30                           | OffsetTime 10:30+02:00
          time{timezone:+02:00}                 | 10:30-01:30                     | OffsetTime 10:30-01:30
          duration                              | P1Y2WT1.5H                      | CalendarDuration P1Y14DT1H30M
          duration                              | P0.75M                          | CalendarDuration P22DT19H51M49.5S
          duration                              | P2012-02-02T14:37:21.545        | CalendarDuration P2012Y2M2DT14H37M21.545S
          duration                              | -PT0.5S                         | CalendarDuration PT-0.5S
          int                                   | 3000000000                      | Long 3000000000
          short                                 | 7                               | Long 7
          float                                 | 7                               | Double 7.0
          string                                | 7                               | String 7
          """)
  void aCellIsWhatItsHeaderSays(String type, String cell, String expected) throws IOException {
    Import job = cities("id:ID,f:%s\n1,%s\n2,\n".formatted(type, cell));
    assertThat(graph(job).getLast()).isEqualTo("City{id=2}");
    try (Database db = Database.inMemory()) {
      job.into(db);
      Object value = first(db);
      assertThat(value.getClass().getSimpleName() + " " + value).isEqualTo(expected);
    }
  }

  @Test
  void pointsAndPackedArraysHaveTheirOwnClasses() throws IOException {
    assertImports("point", "\"{latitude:55.6, longitude:12.9}\"", Point.wgs84(12.9, 55.6));
    assertImports("point{crs:WGS-84}", "\"{x:12.9, y:55.6}\"", Point.wgs84(12.9, 55.6));
    assertImports(
        "point", "\"point({x:1, y:2, z:-3e0, crs:'cartesian-3d'})\"", Point.cartesian(1, 2, -3));
    assertImports(
        "point[]",
        "\"{x:1, y:2};{x:3, y:4}\"",
        List.of(Point.cartesian(1, 2), Point.cartesian(3, 4)));
    assertImports("byte[]", "1; -128", new byte[] {1, -128});
    assertImports("float[]", "0.1;2", new float[] {0.1f, 2});
    assertImports("double[]", "0.1;2", List.of(0.1, 2.0));
    assertThat(refusal(cities("id:ID,f:byte[]\n1,128\n"))).contains("from -128 to 127");
    assertThat(refusal(cities("id:ID,f:float[]\n1,1e39\n"))).contains("a float of 4 bytes");
    assertThat(refusal(cities("id:ID,f:point\n1,{x:1}\n"))).contains("a point such as");
    assertThat(refusal(cities("id:ID,f:point{crs:mars}\n"))).contains("the crs must be");
  }

  @Test
  void soHaveThoseOfJsonLines() throws IOException {
    Map<String, Object> members =
        Map.of(
            "\"f:float[]\": [0.1, 2]", new float[] {0.1f, 2},
            "\"f:point\": {\"x\": 1, \"y\": 2}", Point.cartesian(1, 2),
            "\"f:point[]\": [{\"x\": 1, \"y\": 2}, \"{x: 3, y: 4}\"]",
                List.of(Point.cartesian(1, 2), Point.cartesian(3, 4)));
    for (var member : members.entrySet()) {
      try (Database db = Database.inMemory()) {
        new Import()
            .nodes("City", file("c.jsonl", "{\"id\": 1, " + member.getKey() + "}\n"))
            .into(db);
        assertThat(first(db)).isEqualTo(member.getValue());
      }
    }
  }

  private void assertImports(String type, String cell, Object expected) throws IOException {
    try (Database db = Database.inMemory()) {
      cities("id:ID,f:%s\n1,%s\n2,\n".formatted(type, cell)).into(db);
      assertThat(first(db)).isEqualTo(expected);
    }
  }

  @Test
  void listsAndPropertiesOfAnyTypeKeepTheZone() throws IOException {
    var time = ZonedDateTime.parse("2018-05-10T10:30+02:00[Europe/Stockholm]");
    try (Database db = Database.inMemory()) {
      cities("id,f:datetime[]{timezone:Europe/Stockholm}\n1,2018-05-10T10:30\n").into(db);
      assertThat(first(db)).isEqualTo(List.of(time));
    }
    try (Database db = Database.inMemory()) {
      db.update(tx -> tx.declare(Nodes.of("City").property("f", Type.ANY)));
      cities("id,f:datetime{timezone:Europe/Stockholm}\n1,2018-05-10T10:30\n").into(db);
      assertThat(first(db)).isEqualTo(time);
    }
  }

  @Test
  void anIdHasTheTypeThatItAsksFor() throws IOException {
    Import job =
        new Import()
            .nodes(null, file("a.csv", "id:ID(A){id-type:string}\n1\n"))
            .nodes(null, file("b.csv", "\"id:ID(G){label:B, id-type: int}\"\n007\n"))
            .edges("R", null, null, file("r.csv", ":END_ID(G):int,:START_ID(A):int\n007,1\n"));
    assertThat(graph(job)).containsExactly("A{id='1'}", "B{id=7}", "A-R-B 0>0{}");
  }

  @Test
  void anArgumentMayGiveSeveralLabels() throws IOException {
    Path comments = file("c.csv", "id:ID(C),:LABEL\n1,Spam\n");
    assertThat(graph(new Import().nodes("Message:Comment", comments)))
        .containsExactly("Message:Comment:Spam{id=1}");
    Import both =
        new Import()
            .nodes("Message:Comment", comments)
            .nodes("Message:Post", file("p.csv", "id:ID(P)\n1\n"))
            .edges("ON", null, null, file("r.csv", ":START_ID(C),:END_ID(P)\n1,1\n"));
    assertThat(graph(both))
        .containsExactly(
            "Comment:Message:Spam{id=1}", "Post:Message{id=1}", "Comment-ON-Post 0>0{}");
  }

  @Test
  void whatCannotBeFollowedIsRefused() throws IOException {
    assertThat(refusal(cities("id,f:datetime{timezone:Mars}\n"))).contains("a timezone is");
    assertThat(refusal(cities("id:ID{id-type:float}\n"))).contains("an id-type is");
    assertThat(refusal(cities("id:ID,:ACTION\n1,DELETE\n"))).contains("only adds");
    assertThat(refusal(cities("id,f:localdatetime\n1,2018-05-10T10:30Z\n")))
        .contains("cities.csv:2", "such as 2024-01-31T09:30:00");
  }

  private static Object first(Database db) {
    return db.read(tx -> tx.get(tx.schema().table("City").property("f"), 0));
  }
}
