package org.kithdb.internal.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.internal.cli.Ran;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.schema.Nodes;
import org.kithdb.server.Role;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class SnbCommandsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static Path data;
  private static Path database;
  private static String person;

  @TempDir Path folder;

  @BeforeAll
  static void generateAndLoad(@TempDir Path shared) throws IOException {
    data = shared.resolve("data");
    database = shared.resolve("db");
    assertThat(kith("generate", data, "--scale", 0.01).succeeded()).contains("not LDBC's");
    kith("load", database, data).succeeded();
    person =
        Files.readAllLines(data.resolve("substitution_parameters/interactive_7_param.txt")).get(1);
  }

  @Test
  void infoCountsNodesAndEdges() {
    assertThat(kith("info", database).succeeded())
        .containsPattern("Person +[1-9]\\d+ .*firstName")
        .containsPattern("Person-\\w+-Person +[1-9]");
  }

  @Test
  void infoAndCallNeverCreateADatabase() {
    Path absent = folder.resolve("absent");
    assertThat(kith("info", absent).failedWith(1)).contains("holds no database");
    assertThat(kith("call", absent).failedWith(1)).contains("holds no database");
    kith("call", absent, "is1", "personId=1").failedWith(1);
    kith("info", folder).failedWith(1);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void databaseInUseIsRefusedWithAMessage() {
    try (var _ = Database.open(database)) {
      assertThat(kith("info", database).failedWith(1)).contains(database.toString());
    }
  }

  @Test
  void callWithNoProcedureListsThem() {
    assertThat(kith("call", database).succeeded())
        .containsPattern("ic13 .* person1Id=<long> person2Id=<long>");
  }

  @Test
  void callPrintsAnArrayOfObjects() throws IOException {
    String rows =
        kith(
                "call",
                database,
                "ic13",
                "person1Id=" + person,
                "person2Id=" + person,
                "--format=json")
            .succeeded();
    assertThat(JSON.readTree(rows)).isEqualTo(JSON.readTree("[{\"shortestPathLength\":0}]"));
  }

  @Test
  void mistypedNamesGetASuggestion() {
    assertThat(kith("call", database, "IC13").failedWith(2)).contains("Did you mean ic13?");
    assertThat(kith("call", database, "is1", "personid=1").failedWith(2))
        .contains("Did you mean personId?", "is1 takes: personId=<long>");
    assertThat(kith("lod").failedWith(2)).contains("load");
  }

  @Test
  void updateLastsUntilTheDatabaseIsReplaced() throws IOException {
    Path own = folder.resolve("db");
    kith("load", own, data).succeeded();
    JsonNode city = profile(own, person).at("/0/cityId");
    String addPerson =
        "call DB ins1 personId=7777777 personFirstName=Zoë personLastName=a=b gender=f birthday=0"
            + " creationDate=1 locationIp=::1 browserUsed=Lynx cityId=CITY languages=de,fr emails="
            + " tagIds= studyAt=[] workAt=";
    Object[] words = addPerson.replace("CITY", city.asText()).split(" ", -1);
    words[1] = own.toString();
    kith(words).succeeded();

    assertThat(kith(words).failedWith(1)).contains("7777777");
    assertThat(kith("load", own, data).failedWith(1)).contains("--replace");
    assertThat(profile(own, "7777777").at("/0/firstName").asText()).isEqualTo("Zoë");

    kith("load", own, data, "--replace").succeeded();
    // The files of a replacement have other names than those of a first load.
    kith("load", own, data, "--replace").succeeded();
    assertThat(profile(own, "7777777")).isEmpty();
  }

  @Test
  void usersOutliveAReplacement() {
    Database.open(folder).close();
    UsersFile.of(folder).add("ann", Role.ADMIN, "sesame");
    kith("load", folder, data, "--replace").succeeded();
    assertThat(kith("user", "list", folder).succeeded()).contains("ann", "admin");
  }

  @Test
  void serverOfAnotherGraphListsNoSnbProcedure() {
    try (Database other = Database.open(folder);
        Server server = Server.start(other, new ServerOptions().port(0))) {
      assertThat(kith("call", "--url", server.url()).succeeded())
          .contains("pagerank")
          .doesNotContain("ic13");
    }
  }

  @Test
  void validatePassesRightAnswersAndShowsAWrongOne() throws IOException {
    String line =
        "{\"person1IdQ13StartNode\":%s,\"person2IdQ13EndNode\":%s}|{\"shortestPathLength\":%s}";
    Path file = folder.resolve("answers.csv");
    Files.writeString(file, line.formatted(person, person, 0));
    assertThat(kith("validate", data, "--file", file).succeeded()).contains("0 mismatches");

    Files.writeString(file, line.formatted(person, person, 5));
    Ran altered = kith("validate", data, "--file", file);
    altered.failedWith(1);
    assertThat(altered.out()).contains("line 1", "shortestPathLength");
  }

  @Test
  void benchWritesTheMeanOfEachOperation() throws IOException {
    Path file = folder.resolve("result.json");
    kith("bench", "interactive", data, "--seconds=5", "--warmup=0", "--json", file).succeeded();
    JsonNode result = JSON.readTree(file.toFile());
    assertThat(result.get("ops_per_second").asDouble()).isPositive();
    assertThat(result.get("mean_us").fieldNames()).toIterable().contains("IC1", "IS1", "INS7");
  }

  @Test
  void validateShowsThatAMemoryLimitHolds() throws IOException {
    Path file = folder.resolve("answers.csv");
    Files.writeString(
        file,
        "{\"person1IdQ13StartNode\":%s,\"person2IdQ13EndNode\":%s}|{\"shortestPathLength\":0}"
            .formatted(person, person));
    assertThat(peakMebibytes(kith("validate", data, "--file", file))).isGreaterThan(2);
    assertThat(peakMebibytes(kith("validate", data, "--file", file, "--memory-limit=2M")))
        .isLessThanOrEqualTo(2);
  }

  private static double peakMebibytes(Ran validation) {
    return Double.parseDouble(
        validation.succeeded().replaceAll("(?s).*peaked at (\\S+) MiB. The graph takes.*", "$1"));
  }

  @Test
  void replaceRecognisesTheFilesOfABackupThatWasWrittenTo() {
    Path copy = folder.resolve("copy");
    kith("backup", database, copy).succeeded();
    try (Database written = Database.open(copy)) {
      written.update(tx -> tx.declare(Nodes.of("Extra")));
      written.checkpoint();
      written.update(tx -> tx.addNode(tx.schema().table("Extra")));
    }
    kith("load", copy, data, "--replace").succeeded();
    assertThat(kith("info", copy).succeeded()).doesNotContain("Extra");
    assertThat(kith("check", copy).succeeded()).containsPattern("Derived lists +[1-9]");
  }

  @Test
  void benchStorageGivesEveryRatioWithItsTarget() throws IOException {
    Path file = folder.resolve("result.json");
    Path page = folder.resolve("result.html");
    String table =
        kith(
                "bench",
                "storage",
                data,
                "--updates=500",
                "--seconds=0.2",
                "--rounds=1000",
                "--hub-edges=2000",
                "--deletes=200",
                "--json",
                file,
                "--html",
                page)
            .succeeded();
    assertThat(table).contains("Replaying 500 updates", "Once it is closed", "at most 5.0×");
    JsonNode result = JSON.readTree(file.toFile());
    assertThat(result.get("figures")).hasSize(15).allMatch(figure -> figure.has("ratio"));
    assertThat(result.at("/spaces/2/samples")).hasSize(10);
    assertThat(page).content().contains("Deletes from a hub");
  }

  @Test
  void benchStorageNeedsNoDataForTheHub() {
    assertThat(
            kith("bench", "storage", "--only=hub", "--hub-edges=100", "--deletes=100").succeeded())
        .contains("in memory")
        .doesNotContain("churn");
  }

  @Test
  void benchRefusesAnUnwritableResultBeforeItRuns() {
    Ran ran = kith("bench", "interactive", data, "--json", folder.resolve("absent/result.json"));
    assertThat(ran.failedWith(1)).contains("there is no folder");
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void demoSaysThatItsDataIsMadeUp() {
    assertThat(kith("demo", "--scale", 0.01).succeeded())
        .contains("not LDBC's data", "operations a second")
        .containsPattern("IC14 +[1-9]");
  }

  @Test
  void driverSaysWhenItIsNotBuiltIn() {
    assertThat(kith("driver", "run", data).failedWith(1))
        .contains("LDBC's driver is not distributed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bench",
        "load db",
        "generate data --scale 0",
        "generate data --scale NaN",
        "bench interactive data --threads 0",
        "bench storage",
        "bench storage --only hub --hub-edges 100 --deletes 101",
        "bench storage data --only all",
        "bench storage --only ,",
        "bench interactive data --tcr 2",
        "bench server data --seconds 0",
        "demo --scale 1001",
        "apply db data --from tomorrow",
        "serve db --port 65536",
        "call db --user app",
        "call --url kith://localhost:1 --memory-limit 1G",
        "backup db",
        "call db is1 personId=1 --format xml",
        "driver run data -p lonely"
      })
  void wrongUsageExitsWithTwo(String command) {
    kith((Object[]) command.split(" ", -1)).failedWith(2);
  }

  private static JsonNode profile(Path database, String id) throws IOException {
    return JSON.readTree(
        kith("call", database, "is1", "personId=" + id, "--format=json").succeeded());
  }
}
