package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.ast.ValueType.BOOLEAN;
import static org.kithdb.internal.cypher.ast.ValueType.FLOAT;
import static org.kithdb.internal.cypher.ast.ValueType.INTEGER;
import static org.kithdb.internal.cypher.ast.ValueType.NUMBER;
import static org.kithdb.internal.cypher.function.Builtin.A_NUMBER;
import static org.kithdb.internal.cypher.function.Builtin.A_STRING;
import static org.kithdb.internal.cypher.function.Builtin.unary;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import org.kithdb.internal.cypher.value.Arithmetic;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.replay.Tape;
import org.kithdb.query.QueryException;

/** The functions of numbers. Angles are in radians. */
final class MathFunctions {
  /** Past this many places either side of the point, a float has no digits. */
  private static final int MOST_PLACES = 400;

  private MathFunctions() {}

  static List<Builtin> all() {
    return List.of(
        unary(
            "abs",
            A_NUMBER,
            NUMBER,
            it ->
                it.get(0) instanceof Long number
                    ? (number < 0 ? Arithmetic.negate(number) : number)
                    : (Object) Math.abs(it.number(0))),
        unary("sign", A_NUMBER, INTEGER, it -> (long) Math.signum(it.number(0))),
        unary("isNaN", A_NUMBER, BOOLEAN, it -> Double.isNaN(it.number(0))),
        Builtin.of("round", 1, List.of(A_NUMBER, A_NUMBER, A_STRING), FLOAT, MathFunctions::round),
        real("ceil", Math::ceil),
        real("floor", Math::floor),
        real("sqrt", Math::sqrt),
        real("exp", Math::exp),
        real("log", Math::log),
        real("log10", Math::log10),
        real("sin", Math::sin),
        real("cos", Math::cos),
        real("tan", Math::tan),
        real("cot", x -> 1 / Math.tan(x)),
        real("asin", Math::asin),
        real("acos", Math::acos),
        real("atan", Math::atan),
        real("haversin", x -> (1 - Math.cos(x)) / 2),
        real("degrees", Math::toDegrees),
        real("radians", Math::toRadians),
        Builtin.of(
            "atan2",
            2,
            List.of(A_NUMBER, A_NUMBER),
            FLOAT,
            it -> Math.atan2(it.number(0), it.number(1))),
        Builtin.of("e", 0, List.of(), FLOAT, _ -> Math.E),
        Builtin.of("pi", 0, List.of(), FLOAT, _ -> Math.PI),
        Builtin.of(
            "rand",
            0,
            List.of(),
            FLOAT,
            _ -> Tape.draw(Double.class, ThreadLocalRandom.current()::nextDouble)));
  }

  private static Builtin real(String name, DoubleUnaryOperator function) {
    return unary(name, A_NUMBER, FLOAT, it -> function.applyAsDouble(it.number(0)));
  }

  /** With no mode, a tie goes up when rounding to a whole number, and else away from zero. */
  private static double round(Arguments arguments) {
    double number = arguments.number(0);
    int places =
        arguments.has(1) ? Math.clamp((long) arguments.number(1), -MOST_PLACES, MOST_PLACES) : 0;
    RoundingMode mode =
        arguments.has(2)
            ? mode(arguments.string(2))
            : places == 0 && number < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).setScale(places, mode).doubleValue()
        : number;
  }

  private static RoundingMode mode(String name) {
    Set<RoundingMode> modes = EnumSet.complementOf(EnumSet.of(RoundingMode.UNNECESSARY));
    return modes.stream()
        .filter(mode -> mode.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                Errors.wrongType(
                    QueryException.Kind.ARGUMENT,
                    "InvalidArgumentValue",
                    "round() needs one of the modes " + modes,
                    name));
  }
}
