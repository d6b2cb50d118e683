package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** LDBC's cross-validate.py compares only lines whose parameters are spelled as Python does. */
class AnswerTest {
  record TagCount(String name, int count) {}

  @Test
  void lineIsSpelledAsJsonDumpsSpellsIt() {
    Map<String, String> parameters = new LinkedHashMap<>();
    parameters.put("tag", "Luís \"7″\" a/b\\ 😀\t\u001f\u007f");
    parameters.put("delta", "4");
    var request = new Request(new Variant("7"), parameters);

    assertThat(Answer.of(request, List.of(new TagCount("é", 2), new TagCount("b", 1))).line())
        .isEqualTo(
            """
            7|7|{"tag": "Lu\\u00eds \\"7\\u2033\\" a/b\\\\ \\ud83d\\ude00\\t\\u001f\\u007f", "delta": "4"}|\
            [{"relatedTag.name": "\\u00e9", "count": 2}, {"relatedTag.name": "b", "count": 1}]\
            """);
    assertThat(Answer.of(request, List.of()).line()).endsWith("}|[]");
  }

  @Test
  void barInAnAnswerDoesNotEndItsField() {
    var request = new Request(new Variant("7"), Map.of("tag", "a"));
    Answer answer = Answer.of(request, List.of(new TagCount("a|b", 2)));

    assertThat(answer.line().split("\\|", -1)).hasSize(4);
    assertThat(Answer.parse(answer.line())).isEqualTo(answer);
  }
}
