package org.kithdb.internal.cypher.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.kithdb.OpenReadTx;
import org.kithdb.internal.cypher.routine.TickingRegex;
import org.kithdb.internal.cypher.runtime.Budget;

class TickingRegexTest extends OnADatabase {
  private static final List<String> PARTS =
      List.of(
          "a", "b", "a", "A", ".", "*", "+", "?", "|", "(", "(", ")", ")", "(?:", "(?=", "(?!",
          "(?<=", "(?>", "(?<x>", "(?i)", "[", "[", "[^", "]", "]", "-", "&&", "{2}", "{0,1}", "}",
          "^", "$", "\\", "\\1", "\\Q", "\\E", "\\b", "\\c", "\\p{L}", "\\x{61}", "\\k<x>");
  private static final List<String> TEXTS =
      List.of("", "a", "b", "A", "aa", "ab", "aab", "*", "?", ")", "(", "=", "]", "}", "a*", "a}");

  @Test
  void aPatternMatchesWhatItDoesInJava() {
    var random = new Random(3);
    int matches = 0;
    try (OpenReadTx tx = db.beginRead()) {
      var budget = new Budget(tx, Long.MAX_VALUE);
      for (int round = 0; round < 30_000; round++) {
        String regex =
            random
                .ints(1 + random.nextInt(7), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(Collectors.joining());
        Pattern plain = compile(regex);
        if (plain != null) {
          List<String> expected = TEXTS.stream().filter(plain.asMatchPredicate()).toList();
          assertThat(TEXTS.stream().filter(new TickingRegex("=~", regex, budget)::matches).toList())
              .as("%s", regex)
              .isEqualTo(expected);
          matches += expected.size();
        }
      }
    }
    assertThat(matches).isGreaterThan(1000);
  }

  private static @Nullable Pattern compile(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException _) {
      return null;
    }
  }
}
