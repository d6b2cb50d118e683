package org.kithdb.internal.bench.workload;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Dependencies;
import org.kithdb.internal.bench.FunctionTarget;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.model.Model;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins8;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Operation;

class UpdateStreamsTest {
  private static final int STREAMS = 8;

  @TempDir Path folder;
  private final DataSet data = SampleData.get();
  private final Model model = new Model(data);

  @Test
  void allThatHappensInAForumStaysInOneStreamInOrder() {
    List<Update> updates = SampleData.updates(STREAMS);
    Map<String, Integer> streamOfForum = new HashMap<>();
    for (Update update : updates) {
      model.call(update.operation(), update.parameters());
      Dependencies dependencies = Dependencies.of(update.parameters());
      List<String> touched =
          update.operation() == Operation.INS4 ? dependencies.creates() : dependencies.others();
      for (String name : touched) {
        assertThat(streamOfForum.computeIfAbsent(forumOf(name), _ -> update.stream()))
            .as("stream of %s", update)
            .isEqualTo(update.stream());
      }
      assertThat(update.stream() == Update.PERSON_STREAM)
          .isEqualTo(update.operation() == Operation.INS1);
    }
    assertThat(streamOfForum).hasSizeGreaterThan(STREAMS);
    assertThat(updates).isSortedAccordingTo(Comparator.comparingLong(Update::time));
  }

  @Test
  void busyForumKeepsItsStreamToItselfAndTheRestAreLevel() {
    var split = new StreamSplit(model, 3);
    List<Integer> streams = new ArrayList<>();
    for (long person = 0; person < 100; person++) {
      streams.add(split.assign(new Ins5.Parameters(0, person, 0)));
    }
    for (long other = 1; other <= 60; other++) {
      streams.add(split.assign(new Ins5.Parameters(other, 0, 0)));
      streams.add(split.assign(new Ins8.Parameters(0, other, 0)));
    }

    assertThat(streams.stream().collect(groupingBy(stream -> stream, counting())))
        .isEqualTo(Map.of(1, 100L, 2, 60L, 3, 60L));
  }

  @Test
  void writtenFilesHoldEveryLineOnceInItsStream() throws IOException {
    UpdateStreams.of(data).write(model, STREAMS, folder);

    List<String> written = new ArrayList<>();
    Map<Integer, List<Update>> split =
        SampleData.updates(STREAMS).stream().collect(groupingBy(Update::stream));
    for (int stream = 0; stream <= STREAMS; stream++) {
      String name = stream == 0 ? "0_0_person" : (stream - 1) + "_0_forum";
      List<String> lines = Files.readAllLines(folder.resolve("updateStream_" + name + ".csv"));
      assertThat(lines.stream().map(line -> StreamLine.parse(line).parameters()).toList())
          .isEqualTo(split.get(stream).stream().map(Update::parameters).toList());
      written.addAll(lines);
    }
    List<String> original = new ArrayList<>(Files.readAllLines(data.personStreams().getFirst()));
    original.addAll(Files.readAllLines(data.forumStreams().getFirst()));
    assertThat(written.stream().sorted().toList()).isEqualTo(original.stream().sorted().toList());
    assertThat(folder.resolve("updateStream.properties"))
        .hasSameTextualContentAs(data.streamProperties().orElseThrow());
  }

  @Test
  void smallHeapGetsTheEarliestUpdatesAndIsToldSo() {
    UpdateStreams.Prefix all = UpdateStreams.of(data).read(model, STREAMS, Long.MAX_VALUE);
    UpdateStreams.Prefix some = UpdateStreams.of(data).read(model, STREAMS, 10_000);

    assertThat(all.complete()).isTrue();
    assertThat(some.complete()).isFalse();
    assertThat(some.updates())
        .hasSizeBetween(10, 100)
        .isEqualTo(all.updates().subList(0, some.updates().size()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          9|0|8|1|2 => the line ends early, after field 5
          9|0|8|1|2|9|4 => the line has 7 fields instead of 6
          9|0|8|1|two|9 => field 5 is "two", not a whole number
          9|0|4|1|Wall|9|2|3;x => field 8 is "3;x", not a list of ids
          9|0|9|1|2|9 => the type is 9
          7|0|8|1|2|7 => earlier than the one before it
          9|0|2|1|77|9 => message 77 is neither in the database nor in an earlier event
          """)
  void badEventNamesItsFileAndLine(String line, String cause) throws IOException {
    DataSet copy = SampleData.copyTo(folder);
    Path file = copy.forumStreams().getFirst();
    Files.writeString(file, "8|0|8|1|2|8\n" + line);
    FunctionTarget empty = (_, _) -> List.of();

    assertThatThrownBy(() -> UpdateStreams.of(copy).read(empty, STREAMS, Long.MAX_VALUE))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(file + ":2: ", cause);
  }

  @Test
  void badEscapeInThePropertiesNamesTheFile() throws IOException {
    DataSet copy = SampleData.copyTo(folder);
    Path file = Files.writeString(copy.streamProperties().orElseThrow(), "folder=C:\\users");

    assertThatThrownBy(() -> UpdateStreams.of(copy).interleave())
        .isInstanceOf(KithException.class)
        .hasMessageContaining(file.toString());
  }

  private String forumOf(String name) {
    if (name.startsWith("forum")) {
      return name;
    }
    var message = new Is6.Parameters(Long.parseLong(name.substring("message ".length())));
    return "forum " + ((Is6.Row) model.call(Operation.IS6, message).getFirst()).forumId();
  }
}
