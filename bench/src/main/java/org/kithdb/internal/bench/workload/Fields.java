package org.kithdb.internal.bench.workload;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The fields of one line, taken from left to right. A fault is an IllegalArgumentException. */
final class Fields {
  private final String[] fields;
  private int taken;

  Fields(String line) {
    fields = line.split("\\|", -1);
  }

  String text() {
    if (taken == fields.length) {
      throw new IllegalArgumentException("the line ends early, after field " + taken);
    }
    return fields[taken++];
  }

  /** Text of which there are few values, so that events held in memory can share it. */
  String word() {
    return text().intern();
  }

  long number() {
    return parse(Long::parseLong, "a whole number");
  }

  int smallNumber() {
    return parse(Integer::parseInt, "a whole number");
  }

  /** A list separated by semicolons, which may be empty. */
  <T> List<T> list(Function<String, T> element, String what) {
    return parse(
        text -> text.isEmpty() ? List.of() : Arrays.stream(text.split(";")).map(element).toList(),
        "a list of " + what);
  }

  /** Checks that every field was taken. */
  void end() {
    if (taken < fields.length) {
      throw new IllegalArgumentException(
          "the line has %d fields instead of %d".formatted(fields.length, taken));
    }
  }

  private <T> T parse(Function<String, T> parser, String what) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "field %d is \"%.60s\", not %s".formatted(taken, text, what), e);
    }
  }
}
