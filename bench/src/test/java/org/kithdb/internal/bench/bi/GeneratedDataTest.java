package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.download.Workload;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

class GeneratedDataTest {
  @TempDir Path folder;

  @Test
  void allBatchesApplyAndMostParametersStillHaveAnswers() throws IOException {
    Generator.generate(folder, Workload.BI, 0.03, 1, Progress.NONE);
    DataSet data = DataSet.locate(folder);
    Batches batches = Batches.of(data);

    assertThat(data.isGenerated()).isTrue();
    assertThat(data.changes("deletes").toFile().list()).hasSize(8);
    assertThat(batches.days()).hasSize(33);
    try (var scratch = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      Database database = scratch.database();
      batches.days().forEach(day -> batches.read(day).applyTo(database, Language.JAVA));

      assertThat(database.check().faults()).isEmpty();
      for (Variant variant : Variant.ALL) {
        List<Request> requests = requests(variant);
        long answered =
            requests.stream()
                .filter(r -> !r.prepare(database, Language.JAVA).get().isEmpty())
                .count();
        assertThat(requests).as(variant.name()).isNotEmpty();
        if (variant.name().equals("20a")) {
          assertThat(answered).as("20a, which asks for no path").isZero();
        } else if (!variant.name().equals("13")) {
          // In so small a network, nobody is as idle as 13 asks, and few are as far apart as 10
          // asks.
          int share = variant.name().startsWith("10") ? 4 : 2;
          assertThat(answered).as(variant.name()).isGreaterThan(requests.size() / share);
        }
      }
    }
  }

  @Test
  void cypherWithKeysOnlyAgreesWithJava() throws IOException {
    Generator.generate(folder, Workload.BI, 0.01, 2, Progress.NONE);
    DataSet data = DataSet.locate(folder);
    Batches batches = Batches.of(data);

    try (var full = ScratchDatabase.load(data, Options.defaults(), Progress.NONE);
        var plain =
            ScratchDatabase.load(data, Indexing.KEYS_ONLY, Options.defaults(), Progress.NONE)) {
      Database java = full.database();
      Database cypher = plain.database();
      for (LocalDate day : batches.days()) {
        batches.read(day).applyTo(java, Language.JAVA);
        batches.read(day).applyTo(cypher, Language.CYPHER);
      }
      assertThat(cypher.read(EntityCounts::of)).isEqualTo(java.read(EntityCounts::of));
      for (String label : List.of("Person", "Forum", "Post", "Comment")) {
        assertThat(newest(cypher, label)).isEqualTo(newest(java, label));
      }

      List<Request> requests = new ArrayList<>(unusualRequests(java));
      for (Variant variant : Variant.ALL) {
        requests(variant).stream().limit(4).forEach(requests::add);
      }
      for (Request request : requests) {
        Answer expected = Answer.of(request, request.prepare(java, Language.JAVA).get());
        Answer actual = Answer.of(request, request.prepare(cypher, Language.CYPHER).get());
        assertThat(expected.difference(actual)).as("%s", request).isEmpty();
      }
    }
  }

  /** The properties of the last nodes that the batches added, less any that Java derives. */
  private static List<?> newest(Database database, String label) {
    String statement =
        """
        MATCH (n:%s) WITH n ORDER BY n.creationDate DESC, n.id LIMIT 20
        RETURN n {.id, .creationDate, .firstName, .lastName, .gender, .birthday, .speaks, .email,
          .locationIP, .browserUsed, .title, .content, .imageFile, .language, .length}
        """
            .formatted(label);
    return database.read(tx -> tx.query(statement)).rows();
  }

  /** Calls that no parameter file makes: ends that coincide, and ends that do not exist. */
  private static List<Request> unusualRequests(Database database) {
    String statement =
        """
        MATCH (city)<-[:IS_LOCATED_IN]-(person:Person)-[:WORK_AT]->(company), (city)-->(country)
        RETURN toString(person.id), toString(city.id), company.name, country.name
        ORDER BY COUNT { (person)-[:KNOWS]-() } DESC, person.id, company.name LIMIT 1
        """;
    List<String> row =
        database.read(tx -> tx.query(statement)).rows().getFirst().stream()
            .map(String::valueOf)
            .toList();
    String country = row.get(3);
    List<Request> requests = new ArrayList<>();
    requests.add(request("13", Map.of("country", country, "endDate", "2010-09-01")));
    requests.add(request("14a", Map.of("country1", country, "country2", country)));
    for (String city : List.of(row.get(1), "-1")) {
      requests.add(request("19a", Map.of("city1Id", row.get(1), "city2Id", city)));
    }
    for (String person : List.of(row.get(0), "-1")) {
      requests.add(request("20b", Map.of("company", row.get(2), "person2Id", person)));
      requests.add(
          request(
              "15a",
              Map.of(
                  "person1Id",
                  row.get(0),
                  "person2Id",
                  person,
                  "startDate",
                  "2011-01-01",
                  "endDate",
                  "2011-02-01")));
    }
    return requests;
  }

  private static Request request(String variant, Map<String, String> parameters) {
    return new Request(new Variant(variant), parameters);
  }

  private List<Request> requests(Variant variant) throws IOException {
    Path file = folder.resolve("parameters/bi-" + variant.name() + ".csv");
    List<String> lines = Files.readAllLines(file);
    String[] names = lines.getFirst().replaceAll(":[^|]+", "").split("\\|", -1);
    List<Request> requests = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\\|", -1);
      Map<String, String> parameters = new HashMap<>();
      for (int i = 0; i < names.length; i++) {
        parameters.put(names[i], cells[i]);
      }
      requests.add(new Request(variant, parameters));
    }
    return requests;
  }
}
