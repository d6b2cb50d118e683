package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.ANY;
import static org.kithdb.internal.cypher.ast.ValueType.BOOLEAN;
import static org.kithdb.internal.cypher.ast.ValueType.FLOAT;
import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.LIST;
import static org.kithdb.internal.cypher.ast.ValueType.STRING;
import static org.kithdb.internal.cypher.ast.ValueType.TEMPORAL;
import static org.kithdb.internal.cypher.function.Builtin.ANYTHING;
import static org.kithdb.internal.cypher.function.Builtin.A_LIST;
import static org.kithdb.internal.cypher.function.Builtin.unary;
import static org.kithdb.internal.cypher.function.Builtin.unchecked;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.CypherTypes;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.value.Excerpt;

/** The functions that turn a value into one of another type, or into null. */
final class Conversions {
  private static final int MOST_DIGITS = 19;
  private static final Pattern DECIMAL =
      Pattern.compile(
          "NaN|[+-]?+(?:Infinity|(?<digits>\\d++\\.?+\\d*+|\\.\\d++)(?:[eE](?<exponent>[+-]?+\\d++))?+)");

  private Conversions() {}

  static List<Builtin> all() {
    return Stream.of(
            family(
                "toBoolean",
                EnumSet.of(BOOLEAN, INTEGER, STRING),
                BOOLEAN,
                Conversions::toBoolean,
                Conversions::toBoolean),
            family(
                "toInteger",
                EnumSet.of(BOOLEAN, INTEGER, FLOAT, STRING),
                INTEGER,
                Conversions::toIntegerStrictly,
                Conversions::toInteger),
            family(
                "toFloat",
                EnumSet.of(INTEGER, FLOAT, STRING),
                FLOAT,
                Conversions::toFloat,
                Conversions::toFloat),
            family(
                "toString",
                EnumSet.of(BOOLEAN, INTEGER, FLOAT, STRING, TEMPORAL, ValueType.POINT),
                STRING,
                Values::text,
                Values::text),
            List.of(
                unchecked(
                    "nullIf", 2, 2, ANY, it -> nullIf(it.all().getFirst(), it.all().getLast())),
                unchecked(
                    "valueType",
                    1,
                    1,
                    STRING,
                    it -> CypherTypes.narrowest(it.all(), it.frame.budget).toString())))
        .flatMap(List::stream)
        .toList();
  }

  /** A conversion gives null where it cannot convert. Only the plain form refuses other types. */
  private static List<Builtin> family(
      String name,
      Set<ValueType> accepts,
      ValueType result,
      Function<Object, @Nullable Object> plain,
      Function<Object, @Nullable Object> conversion) {
    return List.of(
        unary(name, accepts, result, it -> plain.apply(it.get(0))),
        unary(name + "OrNull", ANYTHING, result, it -> conversion.apply(it.get(0))),
        unary(
            name + "List",
            A_LIST,
            LIST,
            it ->
                ListBuilder.map(
                    it.list(0),
                    item -> item == null ? null : conversion.apply(item),
                    it.frame.budget)));
  }

  private static @Nullable Object nullIf(@Nullable Object value, @Nullable Object unwanted) {
    return Boolean.TRUE.equals(Comparisons.equal(value, unwanted)) ? null : value;
  }

  private static @Nullable Boolean toBoolean(Object value) {
    return switch (value) {
      case Boolean truth -> truth;
      case Long number -> number != 0;
      case String text when text.strip().equalsIgnoreCase("true") -> true;
      case String text when text.strip().equalsIgnoreCase("false") -> false;
      default -> null;
    };
  }

  /** A number that no integer can stand for becomes null, as does a string that is no number. */
  private static @Nullable Long toInteger(Object value) {
    return switch (value) {
      case Long number -> number;
      case Boolean truth -> truth ? 1L : 0L;
      case Double number when number >= -0x1p63 && number < 0x1p63 -> number.longValue();
      case String text -> wholePart(text.strip());
      default -> null;
    };
  }

  /** Refuses a number that is too large, where null would lose it unnoticed. */
  private static @Nullable Long toIntegerStrictly(Object value) {
    Long whole = toInteger(value);
    if (whole != null) {
      return whole;
    }
    String text = value.toString().strip();
    if (finiteNumber(text) != null) {
      throw Errors.overflow(Excerpt.of(text, 2 * MOST_DIGITS));
    }
    return null;
  }

  private static @Nullable Matcher finiteNumber(String text) {
    Matcher number = DECIMAL.matcher(text);
    return number.matches() && number.group("digits") != null ? number : null;
  }

  /** Moves the point in the text: a float would round, and a BigDecimal takes quadratic time. */
  private static @Nullable Long wholePart(String text) {
    Matcher number = finiteNumber(text);
    if (number == null) {
      return null;
    }
    String digits = number.group("digits");
    int point = digits.contains(".") ? digits.indexOf('.') : digits.length();
    try {
      if (number.group("exponent") != null) {
        if (Math.abs(Double.parseDouble(text)) < 0.5) {
          return 0L;
        }
        point = Math.addExact(point, Integer.parseInt(number.group("exponent")));
      }
      String padded = digits.replace(".", "") + "0".repeat(MOST_DIGITS);
      return point > padded.length()
          ? null
          : Long.valueOf((text.startsWith("-") ? "-0" : "0") + padded.substring(0, point));
    } catch (NumberFormatException | ArithmeticException _) {
      return null;
    }
  }

  private static @Nullable Double toFloat(Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case String text when DECIMAL.matcher(text.strip()).matches() -> Double.valueOf(text.strip());
      default -> null;
    };
  }
}
