package org.kithdb.internal.snb.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.TestFiles;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;

class SnbLoaderTest {
  private static final String PERSON = "dynamic/person";
  private static final String POST = "dynamic/post";
  private static final String COMMENT = "dynamic/comment";

  /** Far enough into the comments to be in their second chunk. */
  private static final int LATE = 1400;

  private static Path generated;
  private static List<String> expected;

  @TempDir Path folder;
  private Path graph;
  private Path database;
  private Tables tables;

  @BeforeAll
  static void generate(@TempDir Path data) {
    Generator.generate(data, 0.001, 1, Progress.NONE);
    generated = DataSet.locate(data).graph();
    expected = Facts.of(new Tables(generated).withLinkFiles().withListFiles());
    assertThat(expected).hasSizeGreaterThan(30_000);
  }

  @BeforeEach
  void readTables() {
    graph = folder.resolve("graph");
    database = folder.resolve("db");
    tables = new Tables(generated);
  }

  @ParameterizedTest
  @CsvSource({
    "CsvBasic, false", "CsvBasic, true",
    "CsvComposite, false", "CsvComposite, true",
    "CsvMergeForeign, false", "CsvMergeForeign, true",
    "CsvCompositeMergeForeign, false", "CsvCompositeMergeForeign, true"
  })
  void everyLayoutAndDateSpellingGivesTheWholeGraph(String layout, boolean textDates) {
    if (!layout.contains("MergeForeign")) {
      tables.withLinkFiles();
    }
    if (!layout.contains("Composite")) {
      tables.withListFiles();
    }
    load((textDates ? tables.withTextDates() : tables).write(graph), false);

    assertWholeGraph();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void partsMayBeCompressedAndRepliesMayComeBeforeTheirParents(boolean basic) {
    Collections.reverse(tables.lines(COMMENT).subList(1, tables.lines(COMMENT).size()));
    if (basic) {
      tables.withLinkFiles().withListFiles();
    }
    load(tables.write(graph, List.of(".zst", "", ".gz"), UnaryOperator.identity()), false);

    assertWholeGraph();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", "\n\n", "\n \n|||\n"})
  void aByteOrderMarkBlankRowsAndAnyLineEndsChangeNothing(String lineEnd) {
    UnaryOperator<String> save =
        text -> "\uFEFF" + ("\n" + text.substring(0, text.length() - 1)).replace("\n", lineEnd);
    load(tables.write(graph, List.of(""), save), false);

    assertWholeGraph();
  }

  @Test
  void textIsKeptAsWrittenAndTypesAreLowerCase() {
    String text = "\"#a\"\" \\ \0 \uFFFF 𐀀 " + "long ".repeat(400_000);
    tables.set(COMMENT, 2, "content", text);
    tables.set("static/place", 2, "type", "Country");
    load(tables.write(graph), false);

    assertThat(Facts.of(database))
        .contains(
            "comment " + tables.get(COMMENT, 2, "id") + " content=" + text, "place 0 type=country");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dynamic/comment | 1400 | length | three | 6 | whole number of up to 64 bits but found "three"
          dynamic/comment | 1400 | length | 2147483648 | 6 | up to 32 bits
          dynamic/comment | 1400 | id | 9223372036854775808 | 1 | up to 64 bits
          dynamic/comment | 1400 | id | '' | 1 | found an empty cell
          dynamic/comment | 1400 | creationDate | 2011-02-30T00:00:00.000+0000 | 2 | expected a time
          dynamic/comment | 1400 | creationDate | 2011-02-03T00:00:00.000 | 2 | expected a time
          dynamic/comment | 1400 | creator | 999 | 7 | no Person has id 999
          dynamic/comment | 1400 | creator | '' | 7 | found an empty cell
          dynamic/comment | 1400 | replyOfPost | -5 | 9 | no Post has id -5
          dynamic/person | 3 | birthday | 19870918 | 5 | expected a date
          dynamic/person | 3 | birthday | 09/10/1987 | 5 | expected a date
          static/place | 3 | type | village | 4 | one of city, country, continent
          static/place | 3 | isPartOf | 999 | 5 | no Place has id 999
          dynamic/forum_hasTag_tag | 9 | Tag.id | 99999 | 2 | no Tag has id 99999
          """)
  void aBadCellIsNamedByFileLineAndColumn(
      String table, int line, String header, String value, int column, String cause) {
    tables.set(table, line, header, value);
    tables.write(graph);

    assertRefused(table, line, cause, "(column %s, \"%s\")".formatted(column, header));
  }

  @Test
  void linesAreCountedThroughBlankLinesAndCrlf() {
    tables.set(COMMENT, LATE, "length", "x");
    tables.write(graph, List.of(""), text -> text.replace("\n", "\r\n\r\n"));

    assertRefused(COMMENT, 2 * LATE - 1, "\"x\"");
  }

  @Test
  void aRowOfTheWrongWidthIsRefused() {
    tables.lines(COMMENT).get(LATE - 1).add("extra");
    tables.write(graph);
    assertRefused(COMMENT, LATE, "expected 10 columns but found 11");

    tables.lines(POST).get(4).removeLast();
    tables.write(graph);
    assertRefused(POST, 5, "expected 11 columns but found 10", "\"place\"");
  }

  @Test
  void aDuplicateIdNamesBothRows() {
    tables.set(COMMENT, LATE, "id", tables.get(POST, 7, "id"));
    tables.write(graph);

    assertRefused(COMMENT, LATE, "post_0_0.csv:7 already has id", "(column 1, \"id\")");
  }

  @Test
  void aCommentIsNoPost() {
    String comment = tables.get(COMMENT, 2, "id");
    tables.set("dynamic/person_likes_post", 3, "Post.id", comment);
    tables.write(graph);

    assertRefused("dynamic/person_likes_post", 3, "no Post has id " + comment);
  }

  @Test
  void aCommentHasExactlyOneParent() {
    tables.set(COMMENT, LATE, "replyOfPost", tables.get(POST, 2, "id"));
    tables.set(COMMENT, LATE, "replyOfComment", tables.get(COMMENT, 2, "id"));
    tables.write(graph);
    assertRefused(COMMENT, LATE, "already has a REPLY_OF edge", "\"replyOfComment\"");

    tables.set(COMMENT, LATE, "replyOfPost", "");
    tables.set(COMMENT, LATE, "replyOfComment", "");
    tables.write(graph);
    assertRefused(COMMENT, LATE, "has no REPLY_OF edge");
  }

  @Test
  void aLinkFileGivesEachNodeExactlyOneLink() {
    String cities = "dynamic/person_isLocatedIn_place";
    List<List<String>> lines = tables.withLinkFiles().lines(cities);
    lines.add(lines.get(1));
    tables.write(graph);
    assertRefused(cities, lines.size(), "already has a IS_LOCATED_IN edge");

    lines.removeLast();
    lines.remove(3);
    tables.write(graph);
    assertRefused(PERSON, 4, "has no IS_LOCATED_IN edge", "person_isLocatedIn_place");
  }

  @Test
  void headersAreChecked() {
    Collections.swap(tables.lines(POST).getFirst(), 5, 6);
    tables.write(graph);
    assertRefused(POST, 1, "expected the header", "column 6 differs");

    TestFiles.write(file(POST), "");
    assertRefused(POST, 1, "found an empty file");
  }

  @Test
  void aMissingFileIsNamedWithTheLayoutThatNeedsIt() {
    tables.withLinkFiles().all().remove("dynamic/post_hasCreator_person");
    tables.write(graph);

    assertRefused("post_hasCreator_person_0_0.csv: no such file", "CsvComposite,");
  }

  @Test
  void textThatIsNotUtf8IsRefusedWhereItStarts() throws IOException {
    tables.set(COMMENT, LATE, "content", "caf@");
    tables.write(graph);
    String bytes = Files.readString(file(COMMENT), ISO_8859_1);
    Files.writeString(file(COMMENT), bytes.replace('@', 'é'), ISO_8859_1);
    assertRefused(COMMENT, LATE, "not UTF-8", "(column 5, \"content\")");

    Files.writeString(file(PERSON), Files.readString(file(PERSON)), UTF_16);
    assertRefused(PERSON, 1, "not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {".gz", ".zst"})
  void aDamagedOrTruncatedArchiveIsRefused(String extension) throws IOException {
    tables.write(graph, List.of(extension), UnaryOperator.identity());
    Path file = Path.of(file(COMMENT) + extension);
    byte[] sound = Files.readAllBytes(file);
    byte[] altered = sound.clone();
    altered[sound.length / 4] ^= 0x55;

    for (byte[] bytes :
        List.of(
            altered,
            Arrays.copyOf(sound, sound.length - 1),
            Arrays.copyOf(sound, sound.length / 2),
            Arrays.copyOf(sound, 3),
            Arrays.copyOfRange(sound, 1, 100))) {
      Files.write(file, bytes);
      assertRefused(file + ":", "damaged or cut short");
    }
  }

  @Test
  void aDatabaseIsReplacedOnlyOnRequestWhenClosedAndByAWholeOne() {
    load(generated, false);
    assertThatThrownBy(() -> load(generated, false)).hasMessageContaining("already holds");
    try (Database _ = Database.open(database)) {
      assertThatThrownBy(() -> load(generated, true)).isInstanceOf(DatabaseInUseException.class);
    }
    tables.set(COMMENT, LATE, "length", "x");
    assertThatThrownBy(() -> load(tables.write(graph), true)).hasMessageContaining("\"x\"");
    assertWholeGraph();

    tables.set(COMMENT, LATE, "length", "12345");
    load(tables.write(graph), true);
    assertThat(Facts.of(database))
        .contains("comment " + tables.get(COMMENT, LATE, "id") + " length=12345");
    assertThat(Folder.entries(folder)).containsExactly(database, graph);
  }

  @Test
  void aDamagedDatabaseCanBeReplaced() throws IOException {
    load(generated, false);
    for (Path file : Folder.entries(database)) {
      Files.writeString(file, "damaged");
    }

    load(generated, true);

    assertWholeGraph();
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", "graph/notes.txt", "checkpoint/notes.txt"})
  void aFolderOfOtherFilesIsNeverTouched(String name) throws IOException {
    TestFiles.write(database.resolve(name), "mine");

    assertThatThrownBy(() -> load(generated, true)).isInstanceOf(KithException.class);

    assertThat(TestFiles.contents(database)).isEqualTo(Map.of(Path.of(name), "mine"));
  }

  @Test
  void filesKeptInADatabasesFolderAreNotReplacedWithIt() {
    load(generated, false);
    TestFiles.write(database.resolve("notes.txt"), "mine");

    assertThatThrownBy(() -> load(generated, true)).hasMessageContaining("notes.txt");

    assertThat(database.resolve("notes.txt")).hasContent("mine");
  }

  @Test
  void progressReachesEachTasksTotal() {
    tables.write(graph, List.of(".zst", "", ".gz"), UnaryOperator.identity());
    var left = new AtomicLong();
    var finished = new AtomicLong();
    Progress progress =
        new Progress() {
          @Override
          public void start(String task, long total) {
            left.set(total);
          }

          @Override
          public void advance(long amount) {
            left.addAndGet(-amount);
          }

          @Override
          public void finish() {
            assertThat(left).hasValue(0);
            finished.incrementAndGet();
          }
        };

    SnbLoader.load(DataSet.locate(graph), database, SnbSchema.declarations(), false, progress);

    assertThat(finished).hasValue(2);
  }

  private void load(Path data, boolean replace) {
    SnbLoader.load(
        DataSet.locate(data), database, SnbSchema.declarations(), replace, Progress.NONE);
  }

  private Path file(String table) {
    return graph.resolve(table + "_0_0.csv");
  }

  private void assertWholeGraph() {
    List<String> found = Facts.of(database);
    for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
      assertThat(found.get(i)).isEqualTo(expected.get(i));
    }
    assertThat(found.size()).isEqualTo(expected.size());
  }

  private void assertRefused(String table, int line, String... causes) {
    assertRefused(file(table) + ":" + line + ": ", causes);
  }

  private void assertRefused(String where, String... causes) {
    assertThatThrownBy(() -> load(graph, false))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(where)
        .hasMessageContainingAll(causes);
    assertThat(database).doesNotExist();
  }
}
