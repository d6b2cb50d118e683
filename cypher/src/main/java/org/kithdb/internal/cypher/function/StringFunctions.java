package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.LIST;
import static org.kithdb.internal.cypher.ast.ValueType.STRING;
import static org.kithdb.internal.cypher.function.Builtin.AN_INTEGER;
import static org.kithdb.internal.cypher.function.Builtin.A_STRING;
import static org.kithdb.internal.cypher.function.Builtin.unary;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.replay.Tape;

/** The functions of strings. Positions and lengths count code points. */
final class StringFunctions {
  /** The most characters that a change of case makes of one. */
  private static final int CASE_GROWTH = 3;

  /** The same for a normal form. */
  private static final int NORMAL_GROWTH = 18;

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
            List.of(A_STRING, EnumSet.of(STRING, LIST)),
            LIST,
            it ->
                it.get(1) instanceof String delimiter
                    ? split(it.string(0), delimiter, it.frame.budget)
                    : split(it.string(0), it.list(1), it.frame.budget)),
        Builtin.of("normalize", 1, List.of(A_STRING, A_STRING), STRING, StringFunctions::normalize),
        Builtin.of(
            "randomUUID",
            0,
            List.of(),
            STRING,
            _ -> Tape.draw(UUID.class, UUID::randomUUID).toString()));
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

  /** Where several delimiters match at one place, the first of the list counts. */
  private static @Nullable List<?> split(String text, List<?> given, Budget budget) {
    List<String> delimiters = new ArrayList<>();
    for (Object each : given) {
      switch (each) {
        case null -> {
          return null;
        }
        case String delimiter -> delimiters.add(delimiter);
        default -> throw Errors.wrongType("split() needs strings as its delimiters", each);
      }
    }
    boolean intoCharacters = delimiters.removeIf(String::isEmpty);
    var parts = new ListBuilder(budget, 0);
    int from = 0;
    for (int at = 0; at < text.length(); ) {
      int skipped = delimiterLength(text, at, delimiters, budget);
      if (skipped > 0 || (intoCharacters && at > from)) {
        parts.add(text.substring(from, at));
        from = at + skipped;
      }
      at = skipped > 0 ? from : text.offsetByCodePoints(at, 1);
    }
    return parts.add(text.substring(from)).build();
  }

  private static int delimiterLength(String text, int at, List<String> delimiters, Budget budget) {
    for (String delimiter : delimiters) {
      budget.tick();
      if (text.startsWith(delimiter, at)) {
        return delimiter.length();
      }
    }
    return 0;
  }

  private static String normalize(Arguments arguments) {
    String name = arguments.has(1) ? arguments.string(1) : "NFC";
    Normalizer.Form form =
        Stream.of(Normalizer.Form.values())
            .filter(it -> it.name().equals(name))
            .findAny()
            .orElseThrow(() -> Errors.wrongType("normalize() needs NFC, NFD, NFKC or NFKD", name));
    String text = arguments.string(0);
    if (Normalizer.isNormalized(text, form)) {
      return text;
    }
    Values.requireText((long) NORMAL_GROWTH * text.length(), arguments.frame.budget);
    return Normalizer.normalize(text, form);
  }
}
