package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;

/** The functions of {@code apoc.text} that join, pad, clean and compare strings. */
final class TextFunctions {
  private static final Pattern FIRST_LETTER = Pattern.compile("^.");
  private static final Pattern FIRST_LETTERS = Pattern.compile("(?<![^ ])[^ ]");
  private static final Pattern NO_LETTERS_OR_DIGITS = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern NO_WORD = Pattern.compile("[^\\p{L}\\p{N}_]+");

  /** A width or a precision of five digits or more, which would be allocated unseen. */
  private static final Pattern HUGE_FIELD = Pattern.compile("%[^a-zA-Z%]{0,16}\\d{5}");

  /** The longest text that a field of four digits, or a float written out, can add. */
  private static final long LONGEST_FIELD = 10_400;

  private TextFunctions() {}

  static List<Routine> all() {
    return List.of(
        strict("apoc.text.join(texts LIST, delimiter STRING) STRING", TextFunctions::join),
        strict("apoc.text.capitalize(text STRING) STRING", it -> recase(it, FIRST_LETTER, true)),
        strict(
            "apoc.text.capitalizeAll(text STRING) STRING", it -> recase(it, FIRST_LETTERS, true)),
        strict("apoc.text.decapitalize(text STRING) STRING", it -> recase(it, FIRST_LETTER, false)),
        strict(
            "apoc.text.decapitalizeAll(text STRING) STRING",
            it -> recase(it, FIRST_LETTERS, false)),
        strict(
            "apoc.text.camelCase(text STRING) STRING",
            it -> recase(upperCamelCase(it), FIRST_LETTER, false)),
        strict("apoc.text.upperCamelCase(text STRING) STRING", TextFunctions::upperCamelCase),
        strict("apoc.text.clean(text STRING) STRING", it -> clean(it, 0)),
        lenient(
            "apoc.text.compareCleaned(first STRING, second STRING) BOOLEAN",
            it -> !it.isNull(0) && !it.isNull(1) && clean(it, 0).equals(clean(it, 1))),
        strict("apoc.text.slug(text STRING, delimiter? STRING) STRING", TextFunctions::slug),
        lenient(
            "apoc.text.indexOf(text STRING, lookup STRING, from? INTEGER, to? INTEGER) INTEGER",
            TextFunctions::indexOf),
        strict(
            "apoc.text.lpad(text STRING, count INTEGER, delimiter? STRING) STRING",
            it -> padding(it) + it.string(0)),
        strict(
            "apoc.text.rpad(text STRING, count INTEGER, delimiter? STRING) STRING",
            it -> it.string(0) + padding(it)),
        strict(
            "apoc.text.repeat(text STRING, count INTEGER) STRING",
            it -> repeat(it.string(0), it.integer(1), it)),
        lenient(
            "apoc.text.format(text STRING, params LIST, language? STRING) STRING",
            it -> it.isNull(0) ? null : format(it)),
        strict("apoc.text.distance(first STRING, second STRING) INTEGER", TextFunctions::distance),
        strict(
            "apoc.text.levenshteinDistance(first STRING, second STRING) INTEGER",
            TextFunctions::distance),
        strict(
            "apoc.text.levenshteinSimilarity(first STRING, second STRING) FLOAT",
            TextFunctions::similarity),
        strict(
            "apoc.text.fuzzyMatch(first STRING, second STRING) BOOLEAN",
            TextFunctions::fuzzyMatch));
  }

  private static String join(Invocation call) {
    List<String> texts = new ArrayList<>();
    long length = 0;
    for (Object item : call.list(0)) {
      texts.add(item == null ? "null" : (String) call.as(ValueType.STRING, item, "each text"));
      length += texts.getLast().length() + (long) call.string(1).length();
    }
    Values.requireText(length, call.budget);
    return String.join(call.string(1), texts);
  }

  private static String recase(Invocation call, Pattern letters, boolean upper) {
    return recase(call.string(0), letters, upper);
  }

  private static String recase(String text, Pattern letters, boolean upper) {
    return letters
        .matcher(text)
        .replaceAll(
            it ->
                Matcher.quoteReplacement(
                    upper
                        ? it.group().toUpperCase(Locale.ROOT)
                        : it.group().toLowerCase(Locale.ROOT)));
  }

  private static String upperCamelCase(Invocation call) {
    String words = NO_LETTERS_OR_DIGITS.matcher(call.string(0)).replaceAll(" ");
    return recase(words.toLowerCase(Locale.ROOT), FIRST_LETTERS, true).replace(" ", "");
  }

  /** Only letters and digits, in lower case, with German's umlauts spelled out and no accents. */
  private static String clean(Invocation call, int index) {
    Values.requireText(4L * call.string(index).length(), call.budget);
    String spelled =
        call.string(index)
            .toLowerCase(Locale.ROOT)
            .replace("ä", "ae")
            .replace("ö", "oe")
            .replace("ü", "ue")
            .replace("ß", "ss");
    return NO_LETTERS_OR_DIGITS
        .matcher(Normalizer.normalize(spelled, Normalizer.Form.NFD))
        .replaceAll("");
  }

  private static String slug(Invocation call) {
    String delimiter = call.string(1, "-");
    Values.requireText(call.string(0).length() * (1L + delimiter.length()), call.budget);
    return NO_WORD.matcher(call.string(0).strip()).replaceAll(Matcher.quoteReplacement(delimiter));
  }

  private static @Nullable Long indexOf(Invocation call) {
    if (call.isNull(0)) {
      return null;
    }
    String text = call.string(0);
    long end = call.integer(3, -1);
    int to = end == -1 ? text.length() : Math.clamp(end, 0, text.length());
    int from = Math.clamp(call.integer(2, 0), 0, text.length());
    return call.isNull(1) || from > to ? -1L : text.indexOf(call.string(1), from, to);
  }

  private static String padding(Invocation call) {
    String delimiter = call.string(2, " ");
    if (delimiter.isEmpty()) {
      throw call.invalid("needs a character to pad with, but was given an empty string.");
    }
    long missing = Math.max(call.integer(1), call.string(0).length()) - call.string(0).length();
    return repeat(Character.toString(delimiter.codePointAt(0)), missing, call);
  }

  private static String repeat(String text, long count, Invocation call) {
    if (count < 0) {
      throw call.invalid("needs a count of at least 0, but was given " + count + ".");
    }
    int times = (int) Math.min(count, Integer.MAX_VALUE);
    Values.requireText((long) times * text.length(), call.budget);
    return text.repeat(times);
  }

  private static String format(Invocation call) {
    String format = call.string(0);
    if (HUGE_FIELD.matcher(format).find()) {
      throw call.invalid("allows a width or a precision of at most 9,999.");
    }
    long widest = 0;
    for (Object param : call.list(1)) {
      if (param instanceof NodeRef || param instanceof EdgeRef || param instanceof PathRef) {
        throw call.invalid("cannot format " + Errors.describe(param) + ". Give its properties.");
      }
      widest = Math.max(widest, call.budget.sizeOf(param));
    }
    long fields = format.chars().filter(c -> c == '%').count();
    Values.requireText(format.length() + fields * (widest + LONGEST_FIELD), call.budget);
    try {
      return String.format(
          Locale.forLanguageTag(call.string(2, "en")), format, call.list(1).toArray());
    } catch (IllegalFormatException e) {
      throw call.invalid("cannot apply its format to these values: " + e.getMessage() + ".");
    }
  }

  /** Levenshtein's, in one row of the table. */
  private static long distance(Invocation call) {
    String first = call.string(0);
    String second = call.string(1);
    call.budget.require((long) Integer.BYTES * second.length());
    int[] row = IntStream.rangeClosed(0, second.length()).toArray();
    for (int i = 0; i < first.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < second.length(); j++) {
        call.budget.tick();
        int replaced = diagonal + (first.charAt(i) == second.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], diagonal));
      }
    }
    return row[second.length()];
  }

  private static double similarity(Invocation call) {
    double longer = Math.max(call.string(0).length(), call.string(1).length());
    return longer == 0 ? 1 : (longer - distance(call)) / longer;
  }

  /** A longer text may differ by more edits. */
  private static boolean fuzzyMatch(Invocation call) {
    int length = call.string(0).length();
    return distance(call) <= (length < 3 ? 0 : length < 5 ? 1 : 2);
  }
}
