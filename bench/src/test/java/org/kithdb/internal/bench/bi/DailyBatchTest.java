package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;

@ParameterizedClass
@EnumSource(Language.class)
class DailyBatchTest {
  private static final String MESSAGES = "100 101 110 120 121 122 123 124";

  @Parameter Language language;
  @TempDir Path data;
  private TinyNetwork network;
  private ScratchDatabase scratch;
  private Database database;

  @BeforeEach
  void load() throws IOException {
    network = new TinyNetwork(data);
    scratch = ScratchDatabase.load(DataSet.locate(data), Options.defaults(), Progress.NONE);
    database = scratch.database();
  }

  @AfterEach
  void close() {
    scratch.close();
  }

  @Test
  void quotedCellsLoseTheirEscapes() {
    assertThat(content(100)).isEqualTo("a|\"b\" \\");
    assertThat(content(110)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "Comment, 121, 10 11 12, 100 101 110 120 124",
    "Post,    120, 10 11 12, 100 101 110",
    "Forum,    10, 11 12,    110 120 121 122 123 124",
    "Person,    1, 12,       120 124",
    "Person,    3, 10 11 12, 100 110 120 121",
    "Person,    9, 10 11 12, " + MESSAGES,
    "Post,    121, 10 11 12, " + MESSAGES
  })
  void deletesCascade(String table, String id, String forums, String messages) throws IOException {
    network.delete(table, "id", id);
    for (int time = 0; time < 2; time++) {
      apply();
      assertThat(ids("Forum")).isEqualTo(forums);
      assertThat(ids("Message")).isEqualTo(messages);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Person_knows_Person,    Person1Id|Person2Id, 2|1",
    "Person_likes_Post,      PersonId|PostId,     3|120",
    "Person_likes_Comment,   PersonId|CommentId,  2|122",
    "Forum_hasMember_Person, ForumId|PersonId,    12|2"
  })
  void deletingAnEdgeTakesNothingElse(String table, String header, String keys) throws IOException {
    var expected = new TreeMap<>(counts());
    expected.merge(table, -1L, Long::sum);
    network.delete(table, header, keys);
    apply();
    apply();
    assertThat(counts()).isEqualTo(expected);
  }

  @Test
  void aPersonTakesTheEdgesOfAllThatGoesWithThem() throws IOException {
    network.delete("Person", "id", "1");
    apply();
    assertThat(counts())
        .containsAllEntriesOf(
            Map.of(
                "Person_knows_Person", 1L,
                "Person_likes_Post", 1L,
                "Person_likes_Comment", 0L,
                "Person_hasInterest_Tag", 0L,
                "Person_workAt_Company", 0L,
                "Forum_hasMember_Person", 1L,
                "Comment_hasTag_Tag", 0L));
  }

  @Test
  void aLongThreadIsInsertedInAnyOrderAndDeletedOnTheSameDay() throws IOException {
    int last = 10_000;
    network.insert(
        "Comment",
        IntStream.rangeClosed(125, last)
            .map(id -> id <= 130 ? 255 - id : id)
            .mapToObj(id -> "@|%d|ip|Firefox|ok|2|2|1||%d".formatted(id, id - 1))
            .toList());
    network.delete("Comment", "id", "127");
    apply();
    assertThat(ids("Message")).isEqualTo(MESSAGES + " 125 126");
  }

  @Test
  void aCascadeIsReplayedFromTheLog(@TempDir Path copy) throws IOException {
    network.insert("Forum", List.of("@|13|New group|2"));
    network.delete("Person", "id", "1");
    apply();
    try (Stream<Path> files = Files.list(scratch.folder())) {
      for (Path file : files.filter(it -> !it.endsWith("lock")).toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }

    try (Database recovered = Database.open(copy)) {
      assertThat(recovered.read(EntityCounts::of)).isEqualTo(counts());
      String forums = recovered.read(tx -> ids(tx, "Forum"));
      assertThat(forums).isEqualTo("12 13");
      assertThat(recovered.check().faults()).isEmpty();
    }
  }

  @Test
  void aReaderKeepsItsSnapshot() throws IOException {
    network.insert("Forum", List.of("@|13|New group|2"));
    network.delete("Person", "id", "1");
    try (OpenReadTx reader = database.beginRead()) {
      Map<String, Long> before = EntityCounts.of(reader);
      apply();
      assertThat(EntityCounts.of(reader)).isEqualTo(before);
      assertThat(ids(reader, "Message")).isEqualTo(MESSAGES);
    }
    assertThat(ids("Forum")).isEqualTo("12 13");
  }

  @ParameterizedTest
  @CsvSource({
    "@|200|ip|Firefox|ok|2|9|1|100|,     no Person has id 9",
    "@|101|ip|Firefox|ok|2|2|1|100|,     already has id 101",
    "@|200|ip|Firefox|ok|2|2|1||,        no REPLY_OF edge",
    "@|200|ip|Firefox|ok|2|2|1|100|101,  REPLY_OF",
    "@|200|ip|Firefox|ok|two|2|1|100|,   expected a whole number",
    "@|200|ip|Firefox|\"ok|2|2|1|100|,   closing quote",
    "@|200|ip|Firefox|\"o\"k|2|2|1|100|, closing quote"
  })
  void aBadRowIsNamedAndLeavesTheDayUnapplied(String row, String cause) throws IOException {
    Map<String, Long> before = counts();
    network.insert("Forum", List.of("@|13|New group|2"));
    network.insert("Comment", List.of("@|199|ip|Firefox|ok|2|2|1|100|", row));
    assertThatThrownBy(this::apply)
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll("part-0.csv:3: ", cause);
    assertThat(counts()).isEqualTo(before);
  }

  private void apply() {
    Batches batches = Batches.of(DataSet.locate(data));
    assertThat(batches.days()).containsExactly(TinyNetwork.DAY);
    batches.read(TinyNetwork.DAY).applyTo(database, language);
    assertThat(database.check().faults()).isEmpty();
  }

  private Map<String, Long> counts() {
    return database.read(EntityCounts::of);
  }

  private String content(long id) {
    NodeTable table = database.schema().table("Message");
    return database.read(tx -> tx.getString(table.property("content"), tx.find(table, id)));
  }

  private String ids(String label) {
    return database.read(tx -> ids(tx, label));
  }

  private static String ids(ReadTx tx, String label) {
    NodeTable table = tx.schema().table(label);
    return IntStream.range(0, tx.rowLimit(table))
        .filter(row -> tx.exists(table, row))
        .mapToLong(row -> tx.getLong(table.property("id"), row))
        .sorted()
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }
}
