package org.kithdb.internal.snb.data.generator;

import static java.lang.Long.parseLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.loader.TestFiles;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.download.Workload;
import org.kithdb.loader.Progress;

class GeneratorTest {
  private static DataSet small;

  @TempDir Path folder;

  @BeforeAll
  static void generateSmall(@TempDir Path data) {
    Generator.generate(data, 0.01, 1, Progress.NONE);
    small = DataSet.locate(data);
  }

  @Test
  void theSeedAloneDecidesTheBytes() throws IOException {
    Map<Path, String> first = TestFiles.contents(generate("a", 1));

    assertThat(TestFiles.contents(generate("b", 1)).equals(first)).isTrue();
    assertThat(TestFiles.contents(generate("c", 2)).equals(first)).isFalse();
  }

  @Test
  void theSeedAloneDecidesTheBytesOfBiData() throws IOException {
    Map<Path, String> first = generateBi("a", 1);

    assertThat(generateBi("b", 1).equals(first)).isTrue();
    assertThat(generateBi("c", 2).equals(first)).isFalse();
    assertThat(first.get(Path.of("README.md"))).contains("not LDBC's", "BI workload");
  }

  @Test
  void theOutputSaysThatItIsNotLdbcs() {
    assertThat(small.isGenerated()).isTrue();
    assertThat(small.graph().resolveSibling("README.md")).content().contains("not LDBC's");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3, 4, 5, 42, -1})
  void theSmallestScaleHasEveryUpdateAndParametersForEveryRead(long seed) {
    DataSet data = DataSet.locate(generate("data", seed));

    assertThat(updates(data).map(update -> update.get(2)).distinct()).hasSize(8);
    for (int query = 1; query <= 14; query++) {
      Path file = data.parameters().orElseThrow().resolve("interactive_" + query + "_param.txt");
      assertThat(TestFiles.cells(file)).hasSizeGreaterThan(10);
    }
  }

  @Test
  void anUpdateComesAfterAllThatItNeedsAndNamesItsNewestPerson() throws IOException {
    Map<String, Long> persons = times("person", 5);
    TestFiles.cells(small.personStreams().getFirst())
        .forEach(update -> persons.put(update.get(3), parseLong(update.get(0))));
    Map<String, Long> forums = times("forum", 2);
    Map<String, Long> posts = times("post", 2);
    Map<String, Long> comments = times("comment", 1);
    long last = Collections.max(comments.values());

    for (List<String> update : TestFiles.cells(small.forumStreams().getFirst())) {
      long time = parseLong(update.get(0));
      List<String> f = update.subList(3, update.size());
      // The creation times of a person, and of the other thing needed.
      List<Long> needs =
          switch (update.get(2)) {
            case "2" -> List.of(persons.get(f.get(0)), posts.get(f.get(1)));
            case "3" -> List.of(persons.get(f.get(0)), comments.get(f.get(1)));
            case "4" -> List.of(persons.get(f.get(3)));
            case "5" -> List.of(persons.get(f.get(1)), forums.get(f.get(0)));
            case "6" -> List.of(persons.get(f.get(8)), forums.get(f.get(9)));
            case "7" ->
                List.of(
                    persons.get(f.get(6)),
                    f.get(9).equals("-1") ? posts.get(f.get(8)) : comments.get(f.get(9)));
            default -> List.of(Math.max(persons.get(f.get(0)), persons.get(f.get(1))));
          };
      assertThat(time).isGreaterThanOrEqualTo(Math.max(last, Collections.max(needs) + 10_000));
      assertThat(parseLong(update.get(1))).isEqualTo(needs.getFirst());
      Map.of("4", forums, "6", posts, "7", comments)
          .getOrDefault(update.get(2), new HashMap<>())
          .put(f.getFirst(), time);
      last = time;
    }
    assertThat(Files.readString(small.streamProperties().orElseThrow()))
        .contains("num_events:" + updates(small).count() + "\n");
  }

  @Test
  void noEdgeIsMadeTwice() {
    Map.of("8", "person_knows_person", "5", "forum_hasMember_person", "2", "person_likes_post")
        .forEach(
            (type, table) -> {
              List<List<String>> ends =
                  Stream.concat(
                          rows(table).map(row -> row.subList(0, 2)),
                          updates(small)
                              .filter(u -> u.get(2).equals(type))
                              .map(u -> u.subList(3, 5)))
                      .toList();
              assertThat(new HashSet<>(ends)).hasSameSizeAs(ends);
            });
  }

  @Test
  void theGraphHasSnbsSkewAndAwkwardCases() {
    assertSkewed(rows("person_knows_person").flatMap(row -> row.subList(0, 2).stream()), 2);
    assertSkewed(rows("comment_hasTag_tag").map(row -> row.get(1)), 10);

    Set<List<String>> insiders = new HashSet<>();
    rows("forum_hasMember_person").forEach(row -> insiders.add(row.subList(0, 2)));
    rows("forum").forEach(row -> insiders.add(List.of(row.get(0), row.get(3))));
    assertThat(rows("post").filter(p -> !insiders.contains(List.of(p.get(9), p.get(8)))))
        .isNotEmpty();
    assertThat(rows("post").filter(post -> post.get(1).endsWith(".jpg"))).isNotEmpty();
    assertThat(rows("comment").filter(comment -> !comment.get(9).isEmpty())).isNotEmpty();
    assertThat(rows("comment").map(comment -> comment.get(1)).distinct().count())
        .isLessThan(rows("comment").count());
    assertThat(rows("comment").map(comment -> comment.get(4)))
        .contains("\"wow\"", "so true ", "très bien");
  }

  @Test
  void aFolderWithFilesIsLeftAlone() throws IOException {
    TestFiles.write(folder.resolve("data/notes.txt"), "mine");

    assertThatThrownBy(() -> generate("data", 1))
        .isInstanceOf(KithException.class)
        .hasMessageContaining("not an empty folder");
    assertThat(TestFiles.contents(folder)).isEqualTo(Map.of(Path.of("data/notes.txt"), "mine"));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, 0.0009, 1001, Double.NaN})
  void aScaleOutOfRangeIsRefused(double scale) {
    assertThatThrownBy(() -> Generator.generate(folder, scale, 1, Progress.NONE))
        .isInstanceOf(LimitException.class);
    assertThat(folder).isEmptyDirectory();
  }

  private Map<Path, String> generateBi(String name, long seed) throws IOException {
    Generator.generate(folder.resolve(name), Workload.BI, 0.001, seed, Progress.NONE);
    return TestFiles.contents(folder.resolve(name));
  }

  private Path generate(String name, long seed) {
    Generator.generate(folder.resolve(name), 0.001, seed, Progress.NONE);
    return folder.resolve(name);
  }

  private static void assertSkewed(Stream<String> values, int timesTheMedian) {
    List<Long> counts =
        values.collect(Collectors.groupingBy(v -> v, Collectors.counting())).values().stream()
            .sorted()
            .toList();
    assertThat(counts.getLast()).isGreaterThan(timesTheMedian * counts.get(counts.size() / 2));
  }

  private static Stream<List<String>> updates(DataSet data) {
    return Stream.of(data.personStreams().getFirst(), data.forumStreams().getFirst())
        .flatMap(file -> TestFiles.cells(file).stream());
  }

  private static Stream<List<String>> rows(String table) {
    return TestFiles.cells(small.graph().resolve("dynamic/" + table + "_0_0.csv")).stream().skip(1);
  }

  private static Map<String, Long> times(String table, int column) {
    Map<String, Long> times = new HashMap<>();
    rows(table).forEach(row -> times.put(row.getFirst(), parseLong(row.get(column))));
    return times;
  }
}
