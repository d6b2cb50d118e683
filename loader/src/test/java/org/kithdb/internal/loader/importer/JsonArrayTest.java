package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.loader.Import;

class JsonArrayTest extends Imports {
  private Import array(String text) throws IOException {
    return new Import().nodes("City", file("cities.json", text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\n   "})
  void anArrayGivesWhatItsLinesWould(String space) throws IOException {
    List<String> objects =
        List.of(
            "{'id':1,_'size':1.50,_'tags':[_'a',_'b'_]}",
            "{_'id':2,'name':'a\\nb','big':12345678901234567890.5}");
    List<String> expected =
        graph(array(String.join("\n", objects).replace("_", "").replace('\'', '"')));
    String text =
        ("\uFEFF_[_" + String.join(",_", objects) + "_]_").replace("_", space).replace('\'', '"');
    assertThat(graph(array(text))).hasSize(2).isEqualTo(expected);
  }

  @Test
  void aFaultIsPlacedOnItsLine() throws IOException {
    assertThat(refusal(array("[\n{\"id\":\n1},\n\n{\"id\": 1}]")))
        .contains("cities.json:5", "already has id 1");
    assertThat(refusal(array("[{\"id\": 1},\n{\"id\": 2")))
        .contains("cities.json:2", "end-of-input");
    assertThat(refusal(array("[{\"id\": 1}]\n[]"))).contains("cities.json:2", "more follows");
    assertThat(refusal(array("[{\"id\": 1},\n7]"))).contains("cities.json:2", "JSON object");
    assertThat(refusal(array("[".repeat(100_000)))).contains("cities.json:1", "nesting");
  }
}
