package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;

/** The functions of {@code apoc.text} that take a regular expression. */
final class RegexFunctions {
  private RegexFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict(
            "apoc.text.split(text STRING, regex STRING, limit? INTEGER) LIST",
            it -> search(it, RegexFunctions::split)),
        strict(
            "apoc.text.replace(text STRING, regex STRING, replacement STRING) STRING",
            it -> search(it, RegexFunctions::replace)),
        strict(
            "apoc.text.regreplace(text STRING, regex STRING, replacement STRING) STRING",
            it -> search(it, RegexFunctions::replace)),
        lenient(
            "apoc.text.regexGroups(text STRING, regex STRING) LIST",
            it -> it.isNull(0) || it.isNull(1) ? List.of() : search(it, RegexFunctions::groups)));
  }

  private static Object search(Invocation call, BiFunction<Invocation, Matcher, Object> use) {
    return call.regex(call.string(1)).search(call.string(0), matcher -> use.apply(call, matcher));
  }

  /** As {@link String#split(String, int)}, which could not be cancelled. */
  private static List<?> split(Invocation call, Matcher matcher) {
    String text = call.string(0);
    long limit = call.integer(2, 0);
    var builder = new ListBuilder(call.budget, 0);
    int from = 0;
    for (long count = 1; (limit <= 0 || count < limit) && matcher.find(); ) {
      if (matcher.end() > 0) {
        builder.add(text.substring(from, matcher.start()));
        from = matcher.end();
        count++;
      }
    }
    List<?> parts = builder.add(text.substring(from)).build();
    int end = parts.size();
    while (limit == 0 && from > 0 && end > 0 && "".equals(parts.get(end - 1))) {
      end--;
    }
    return ListBuilder.slice(parts, 0, end, call.budget);
  }

  private static String replace(Invocation call, Matcher matcher) {
    String replacement = call.string(2);
    long references = replacement.chars().filter(c -> c == '$').count();
    // A group in a lookahead can be as long as the text.
    long mostAdded = replacement.length() + (1 + references) * call.string(0).length();
    var result = new StringBuilder();
    while (matcher.find()) {
      Values.requireText(result.length() + mostAdded, call.budget);
      try {
        matcher.appendReplacement(result, replacement);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw call.invalid(
            "cannot use its replacement: %s. Put a backslash before a $ that names no group."
                .formatted(e.getMessage()));
      }
    }
    return matcher.appendTail(result).toString();
  }

  private static List<?> groups(Invocation call, Matcher matcher) {
    var matches = new ListBuilder(call.budget, 0);
    while (matcher.find()) {
      matches.add(
          call.collect(IntStream.rangeClosed(0, matcher.groupCount()).mapToObj(matcher::group)));
    }
    return matches.build();
  }
}
