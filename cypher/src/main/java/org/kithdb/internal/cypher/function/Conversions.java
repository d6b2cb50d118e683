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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;

/** The functions that turn a value into one of another type, or into null. */
final class Conversions {
  private static final Pattern WHOLE = Pattern.compile("[+-]?+\\d++");
  private static final Pattern DECIMAL =
      Pattern.compile("NaN|[+-]?+(?:Infinity|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+)");

  private Conversions() {}

  static List<Builtin> all() {
    return Stream.of(
            family(
                "toBoolean", EnumSet.of(BOOLEAN, INTEGER, STRING), BOOLEAN, Conversions::toBoolean),
            family(
                "toInteger",
                EnumSet.of(BOOLEAN, INTEGER, FLOAT, STRING),
                INTEGER,
                Conversions::toInteger),
            family("toFloat", EnumSet.of(INTEGER, FLOAT, STRING), FLOAT, Conversions::toFloat),
            family(
                "toString",
                EnumSet.of(BOOLEAN, INTEGER, FLOAT, STRING, TEMPORAL),
                STRING,
                Values::text),
            List.of(
                unchecked(
                    "nullIf", 2, 2, ANY, it -> nullIf(it.all().getFirst(), it.all().getLast()))))
        .flatMap(List::stream)
        .toList();
  }

  /** A conversion gives null where it cannot convert. Only the plain form refuses other types. */
  private static List<Builtin> family(
      String name,
      Set<ValueType> accepts,
      ValueType result,
      Function<Object, @Nullable Object> conversion) {
    return List.of(
        unary(name, accepts, result, it -> conversion.apply(it.get(0))),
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
      case String text when WHOLE.matcher(text.strip()).matches() -> parseWhole(text.strip());
      case String text when DECIMAL.matcher(text.strip()).matches() ->
          toInteger(Double.valueOf(text.strip()));
      default -> null;
    };
  }

  private static @Nullable Long parseWhole(String digits) {
    try {
      return Long.valueOf(digits);
    } catch (NumberFormatException _) {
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
