package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.LIST;
import static org.kithdb.internal.cypher.ast.ValueType.STRING;
import static org.kithdb.internal.cypher.function.Builtin.AN_INTEGER;
import static org.kithdb.internal.cypher.function.Builtin.A_STRING;
import static org.kithdb.internal.cypher.function.Builtin.unary;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;

/** The functions of strings. Positions and lengths count code points. */
final class StringFunctions {
  /** The most characters that a change of case makes of one. */
  private static final int CASE_GROWTH = 3;

  private StringFunctions() {}

  static List<Builtin> all() {
    return List.of(
        casing("toLower", text -> text.toLowerCase(Locale.ROOT)),
        casing("lower", text -> text.toLowerCase(Locale.ROOT)),
        casing("toUpper", text -> text.toUpperCase(Locale.ROOT)),
        casing("upper", text -> text.toUpperCase(Locale.ROOT)),
        trimming("trim", true, true),
        trimming("btrim", true, true),
        trimming("lTrim", true, false),
        trimming("rTrim", false, true),
        unary("char_length", A_STRING, INTEGER, it -> length(it.string(0))),
        unary("character_length", A_STRING, INTEGER, it -> length(it.string(0))),
        Builtin.of(
            "left",
            2,
            List.of(A_STRING, AN_INTEGER),
            STRING,
            it -> part(it.string(0), 0, count("left", it.integer(1)))),
        Builtin.of(
            "right",
            2,
            List.of(A_STRING, AN_INTEGER),
            STRING,
            it ->
                part(
                    it.string(0),
                    length(it.string(0)) - count("right", it.integer(1)),
                    Long.MAX_VALUE)),
        Builtin.of(
            "substring",
            2,
            List.of(A_STRING, AN_INTEGER, AN_INTEGER),
            STRING,
            it ->
                part(
                    it.string(0),
                    count("substring", it.integer(1)),
                    it.has(2) ? count("substring", it.integer(2)) : Long.MAX_VALUE)),
        Builtin.of(
            "replace",
            3,
            List.of(A_STRING, A_STRING, A_STRING),
            STRING,
            it -> replace(it.string(0), it.string(1), it.string(2), it.frame.budget)),
        Builtin.of(
            "split",
            2,
            List.of(A_STRING, A_STRING),
            LIST,
            it -> split(it.string(0), it.string(1), it.frame.budget)),
        Builtin.of("randomUUID", 0, List.of(), STRING, _ -> UUID.randomUUID().toString()));
  }

  static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static Builtin casing(String name, UnaryOperator<String> change) {
    return unary(
        name,
        A_STRING,
        STRING,
        it -> {
          Values.requireText((long) CASE_GROWTH * it.string(0).length(), it.frame.budget);
          return change.apply(it.string(0));
        });
  }

  /** Removes white space, or else the characters of a second argument. */
  private static Builtin trimming(String name, boolean leading, boolean trailing) {
    return Builtin.of(
        name,
        1,
        List.of(A_STRING, A_STRING),
        STRING,
        it -> {
          IntPredicate unwanted =
              it.has(1)
                  ? it.string(1).codePoints().collect(BitSet::new, BitSet::set, BitSet::or)::get
                  : Character::isWhitespace;
          String text = it.string(0);
          int from = 0;
          int to = text.length();
          while (leading && from < to && unwanted.test(text.codePointAt(from))) {
            from = text.offsetByCodePoints(from, 1);
          }
          while (trailing && from < to && unwanted.test(text.codePointBefore(to))) {
            to = text.offsetByCodePoints(to, -1);
          }
          return text.substring(from, to);
        });
  }

  private static long count(String function, long number) {
    if (number < 0) {
      throw Errors.outOfRange(
          "%s() needs a number that is 0 or more, but was given %d.".formatted(function, number));
    }
    return number;
  }

  private static String part(String text, long start, long count) {
    int length = (int) length(text);
    int skipped = Math.clamp(start, 0, length);
    int taken = Math.clamp(count, 0, length - skipped);
    if (length == text.length()) {
      return text.substring(skipped, skipped + taken);
    }
    int from = text.offsetByCodePoints(0, skipped);
    return text.substring(from, text.offsetByCodePoints(from, taken));
  }

  private static String replace(String text, String search, String replacement, Budget budget) {
    if (search.isEmpty()) {
      Values.requireText(text.length() + (length(text) + 1) * replacement.length(), budget);
      var spaced = new StringBuilder(replacement);
      text.codePoints().forEach(c -> spaced.appendCodePoint(c).append(replacement));
      return spaced.toString();
    }
    long length = text.length();
    for (int at = text.indexOf(search); at >= 0; at = text.indexOf(search, at + search.length())) {
      budget.tick();
      length += replacement.length() - search.length();
    }
    Values.requireText(length, budget);
    return text.replace(search, replacement);
  }

  /** An empty delimiter splits a string into its characters. */
  private static List<?> split(String text, String delimiter, Budget budget) {
    var parts = new ListBuilder(budget, 0);
    if (delimiter.isEmpty() && !text.isEmpty()) {
      text.codePoints().forEach(c -> parts.add(Character.toString(c)));
      return parts.build();
    }
    int from = 0;
    for (int at;
        !text.isEmpty() && (at = text.indexOf(delimiter, from)) >= 0;
        from = at + delimiter.length()) {
      parts.add(text.substring(from, at));
    }
    return parts.add(text.substring(from)).build();
  }
}
