package org.kithdb.internal.snb.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.TestFiles;

class DataSetTest {
  private static final String DOWNLOAD = "social_network-sf0.1-CsvBasic-LongDateFormatter";

  @TempDir Path folder;

  @Test
  void theSetIsFoundFromItsFolderOrItsGraphs() {
    Path graph = graph("social_network");
    Path second = file("social_network/updateStream_0_2_forum.csv.zst");
    Path tenth = file("social_network/updateStream_0_10_forum.csv");
    file("social_network/updateStream_0_10_forum.csv.gz");
    Path persons = file("social_network/updateStream_0_0_person.csv");
    Path properties = file("social_network/updateStream.properties");
    Path parameters = file("substitution_parameters/interactive_1_param.txt").getParent();
    Path validation = file("validation_params.csv.zst");

    for (Path given : List.of(folder, graph)) {
      DataSet data = DataSet.locate(given);
      assertThat(data.graph()).isEqualTo(graph);
      assertThat(data.forumStreams()).containsExactly(second, tenth);
      assertThat(data.personStreams()).containsExactly(persons);
      assertThat(data.streamProperties()).contains(properties);
      assertThat(data.parameters()).contains(parameters);
      assertThat(data.validationFile()).contains(validation);
      assertThat(data.isGenerated()).isFalse();
    }
  }

  @Test
  void downloadsSideBySideAreMatchedByScaleFactor() {
    graph(DOWNLOAD);
    Path stream = file("social_network-sf0.1-numpart-1/updateStream_0_0_forum.csv");
    file("social_network-sf1-numpart-1/updateStream_0_0_forum.csv");
    Path parameters = file("substitution_parameters-sf0.1/interactive_1_param.txt").getParent();
    file("substitution_parameters-sf10/interactive_1_param.txt");
    Path validation = file("validation_params-sf0.1.csv");
    file("validation_params-sf1.csv");

    DataSet data = DataSet.locate(folder);

    assertThat(data.forumStreams()).containsExactly(stream);
    assertThat(data.parameters()).contains(parameters);
    assertThat(data.validationFile()).contains(validation);
  }

  @Test
  void onlyTheGraphIsRequired() {
    DataSet data = DataSet.locate(graph(DOWNLOAD));

    assertThat(data.forumStreams()).isEmpty();
    assertThat(data.streamProperties()).isEmpty();
    assertThat(data.parameters()).isEmpty();
    assertThat(data.validationFile()).isEmpty();
  }

  @Test
  void nothingIsGuessed() {
    assertRefused(folder.resolve("absent"), "no such folder");
    assertRefused(file("data.tar.zst"), "not a folder");
    assertRefused(folder, "no SNB data here");

    Path graph = graph(DOWNLOAD);
    graph("social_network-sf1-CsvBasic-LongDateFormatter");
    assertRefused(folder, "several graphs");

    file("social_network-sf0.1-numpart-1/updateStream_0_0_forum.csv");
    file("social_network-sf0.1-numpart-2/updateStream_0_0_forum.csv");
    assertThatThrownBy(DataSet.locate(graph)::forumStreams)
        .hasMessageContainingAll("numpart-1", "numpart-2");
  }

  private static void assertRefused(Path data, String cause) {
    assertThatThrownBy(() -> DataSet.locate(data))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(data.toString(), cause);
  }

  private Path graph(String name) {
    file(name + "/static/tag_0_0.csv");
    file(name + "/dynamic/person_0_0.csv");
    return folder.resolve(name);
  }

  private Path file(String name) {
    TestFiles.write(folder.resolve(name), "");
    return folder.resolve(name);
  }
}
