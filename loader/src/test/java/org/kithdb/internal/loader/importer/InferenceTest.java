package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.loader.Import;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class InferenceTest extends Imports {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          v       | 1.10                 | 1.1                      | '1.10'               | '1.1'
          version | 1.9                  | 1.10                     | '1.9'                | '1.10'
          v       | 2E3                  | 12E10                    | '2E3'                | '12E10'
          v       | 2000                 | 2e3                      | '2000'               | '2e3'
          v       | 1.5                  | 12345678901234567.89     | '1.5'                | '12345678901234567.89'
          v       | 1.50                 | 2.25                     | 1.5                  | 2.25
          price   | 1.50                 | 1.5                      | 1.5                  | 1.5
          lat     | 59.90                | 59.9                     | 59.9                 | 59.9
          year    | 1-                   | 2                        | '1-'                 | '2'
          v       | 0                    | 0.0                      | 0.0                  | 0.0
          v       | 1e-3                 | 2E3                      | 0.001                | 2000.0
          v       | 0.30000000000000004  | 1.000000000000000056e-01 | 0.30000000000000004  | 0.1
          v       | 1.5                  | (3.25)                   | 1.5                  | -3.25
          v       | 1.5                  | 3.25-                    | 1.5                  | -3.25
          v       | (212)                | (718)                    | '(212)'              | '(718)'
          v       | １２                 | －３．５                 | 12.0                 | -3.5
          v       | 1                    | ００７                   | '1'                  | '００７'
          v       | 2020-01-31           | ２０２４-０１-３１       | 2020-01-31           | 2024-01-31
          v       | 43861                | 43862                    | 43861                | 43862
          v       | 11                   | \\N                      | 11                   |
          v       | 1.5                  | NULL                     | 1.5                  |
          v       | 2020-01-31           | "NA"                     | 2020-01-31           |
          v       | true                 | null                     | true                 |
          v       | Oslo                 | \\N                      | 'Oslo'               |
          v       | NO                   | NA                       | 'NO'                 | 'NA'
          v       | 7up                  | null                     | '7up'                | 'null'
          v       | 7                    | seven                    | '7'                  | 'seven'
          """)
  void aColumnKeepsWhatItsCellsSay(
      String name, String first, String second, String firstStored, String secondStored)
      throws IOException {
    Import job = cities("id,%s\n1,%s\n2,%s\n".formatted(name, first, second));
    List<String> expected =
        List.of(
            "City{id=1, %s=%s}".formatted(name, firstStored),
            secondStored == null
                ? "City{id=2}"
                : "City{id=2, %s=%s}".formatted(name, secondStored));
    assertThat(graph(job)).isEqualTo(expected);

    try (Database schemaless = Database.inMemory()) {
      schemaless.update(
          tx -> tx.declare(Nodes.of("City").property("id", Type.ANY).property(name, Type.ANY)));
      job.into(schemaless);
      assertThat(dump(schemaless)).isEqualTo(expected);
    }
  }

  @Test
  void versionsFarApartAreToldApart() throws IOException {
    var text = new StringBuilder("id,v\n0,1.10\n");
    for (int i = 1; i < 120_000; i++) {
      text.append(i).append(",2.25\n");
    }
    assertThat(remarks(cities(text + "-1,1.1\n")))
        .contains("City.v is STRING because of \"1.10\" and \"1.1\"", "--type City.v=DOUBLE");
  }

  @Test
  void versionsAmongVeryManyAreToldApart() throws IOException {
    var text = new StringBuilder("id,v,w\n");
    for (int i = 1; i < 70_000; i++) {
      text.append(i).append(',').append(i).append(".25,").append(i).append(".25\n");
    }
    Path first = file("a.csv", text + "0,1.10,1.10\n");
    Path second = file("b.csv", "id,v,w\n-1,1.1,1.2\n");
    assertThat(remarks(new Import().nodes("City", first, second)))
        .contains("City.v is STRING because of \"1.10\" and \"1.1\"")
        .doesNotContain("City.w is STRING");
  }

  @Test
  void aSettledTypeTakesNullsAndLosesNoDigits() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("id,area\n2000,1.5\n").into(db);
      cities("id,area\n1,NULL\n").into(db);
      assertThat(dump(db)).contains("City{id=1}");
      cities("id,area\n2,12345678901234567.89").into(db);
      assertThat(dump(db)).contains("City{area='12345678901234567.89', id=2}");
      assertThatThrownBy(() -> cities("id,area\n3E3,1").into(db))
          .hasMessageContaining("would not keep");
      Import roads = new Import().edges("ROAD", null, null, file("r.csv", "a,b\n1,2E3\n"));
      assertThatThrownBy(() -> roads.into(db)).hasMessageContaining("no City has id \"2E3\"");
    }
  }

  @Test
  void adviceOnAWordAmongNumbersNamesTheOptionForNulls() throws IOException {
    Import job = cities("id,v\n1,1\n2,2\n3,unknown\n");
    assertThat(remarks(job)).contains("\"unknown\"", "--null");
    assertThat(refusal(job.type("v", Type.LONG))).contains("--null");
  }

  @Test
  void aDateWithNoMarksIsNotTakenForMilliseconds() throws IOException {
    for (String stamp : List.of("202401311000", "240131100000", "310120241000")) {
      assertThat(refusal(cities("id,at\n1," + stamp).type("at", Type.DATETIME)))
          .contains("cities.csv:2", "date without its marks");
    }
    assertThat(refusal(cities("id,at:datetime\n1,1706695200000\n2,1706695300000\n3,202401311000")))
        .contains("cities.csv:4");
    assertThat(graph(cities("id,at:datetime\n1,628646400000\n2,946684800000\n3,202401311000\n")))
        .containsExactly(
            "City{at=1989-12-03T00:00:00Z, id=1}",
            "City{at=2000-01-01T00:00:00Z, id=2}",
            "City{at=1976-05-31T14:35:11Z, id=3}");
  }

  @Test
  void dayNumbersNeedTheDayThatTheyCountFrom() throws IOException {
    Import job = cities("id,start_date,seen\n1,43861,43861.75\n2,43862,2020-02-01\n");
    assertThat(refusal(job)).contains("cities.csv:2", "--day-zero", "--type City.start_date=LONG");
    assertThat(graph(job.dayZero(LocalDate.of(1899, 12, 30))))
        .containsExactly(
            "City{id=1, seen=2020-01-31T18:00:00Z, start_date=2020-01-31}",
            "City{id=2, seen=2020-02-01T00:00:00Z, start_date=2020-02-01}");
  }
}
