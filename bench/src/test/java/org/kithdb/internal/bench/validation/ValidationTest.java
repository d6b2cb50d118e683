package org.kithdb.internal.bench.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.FunctionTarget;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ins8;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Operation;

class ValidationTest {
  private static final String FILE =
      """
      {"personIdQ4":17,"startDate":5,"durationDays":29,"limit":10}|\
      [{"tagName":"A","postCount":2},{"tagName":"B","postCount":1}]
      {"person1Id":17,"person2Id":42,"creationDate":9}|"-1"
      {"person1IdQ13StartNode":17,"person2IdQ13EndNode":42}|{"shortestPathLength":1}
      {"messageIdCreator":8}|{"personId":17,"firstName":"Zoë","lastName":"Li"}
      """;

  @TempDir Path folder;
  private final List<Record> calls = new ArrayList<>();

  private final FunctionTarget target =
      (operation, parameters) -> {
        calls.add(parameters);
        return switch (operation) {
          case IC4 -> List.of(new Ic4.Row("A", 2), new Ic4.Row("B", 1));
          case IC13 -> List.of(new Ic13.Row(1));
          case IS5 -> List.of(new Is5.Row(17, "Zoë", "Li"));
          case INS8 -> List.of();
          default -> throw new KithException("No such forum.");
        };
      };

  @Test
  void linesAreReplayedInOrderAndCounted() throws IOException {
    ValidationResult result = validate(FILE);

    assertThat(calls)
        .containsExactly(
            new Ic4.Parameters(17, 5, 29),
            new Ins8.Parameters(17, 42, 9),
            new Ic13.Parameters(17, 42),
            new Is5.Parameters(8));
    assertThat(result.counts())
        .isEqualTo(
            Map.of(Operation.IC4, 1, Operation.IC13, 1, Operation.IS5, 1, Operation.INS8, 1));
    assertThat(result.report()).contains("PASS: 4 operations, 0 mismatches");
  }

  @Test
  void fileSavedOnWindowsPassesToo() throws IOException {
    ValidationResult result = validate("\uFEFF" + FILE.replace("\n", "\r\n") + "\r\n");

    assertThat(result.report()).contains("PASS: 4 operations");
  }

  @Test
  void alteredAnswerFailsAndNamesLineRowAndField() throws IOException {
    ValidationResult result = validate(FILE.replace("\"postCount\":1", "\"postCount\":3"));

    assertThat(result.passed()).isFalse();
    assertThat(result.report())
        .contains("line 1: IC4", "personId=17", "row 2, postCount: expected 3 but got 1")
        .contains("FAIL: 4 operations, 1 mismatches");
  }

  @Test
  void failedUpdateIsAMismatch() throws IOException {
    ValidationResult result =
        validate(FILE + "{\"forumId\":1,\"personId\":2,\"joinDate\":3}|\"-1\"");

    assertThat(result.report()).contains("line 5: INS5", "failed: No such forum.", "FAIL");
  }

  @Test
  void emptyFileIsAnError() {
    assertThatThrownBy(() -> validate("\n"))
        .isInstanceOf(KithException.class)
        .hasMessageContaining("answers.csv:1: the file holds no operations");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          {"personIdSQ3":1} => no | separates
          {"personIdSQ3":1}| => not made of rows
          {"personIdSQ3":1}|null => not made of rows
          {"personIdSQ3":1}|[{"personId": => the JSON does not fit
          {"personIdSQ3":1}|[{"personId":2}] => firstName
          {"personIdSQ3":1}|[] [] => the JSON does not fit
          {"personIdSQ3":"x"}|[] => the JSON does not fit
          {"personIdSQ9":1}|[] => no operation has the parameters [personIdSQ9]
          """)
  void unparsableLineIsAnErrorThatNamesIt(String line, String cause) {
    assertThatThrownBy(() -> validate(FILE + line))
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll("answers.csv:5: ", cause);
  }

  private ValidationResult validate(String text) throws IOException {
    return Validation.run(Files.writeString(folder.resolve("answers.csv"), text), target);
  }
}
