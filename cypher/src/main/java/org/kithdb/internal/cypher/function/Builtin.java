package org.kithdb.internal.cypher.function;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Callable.Field;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.QueryException;

/** A function of one row. */
public final class Builtin {
  /** What a function does. */
  @FunctionalInterface
  interface Body {
    @Nullable Object apply(Arguments arguments);
  }

  static final Set<ValueType> ANYTHING = Set.of();
  static final Set<ValueType> A_STRING = EnumSet.of(ValueType.STRING);
  static final Set<ValueType> AN_INTEGER = EnumSet.of(ValueType.INTEGER);
  static final Set<ValueType> A_NUMBER = EnumSet.of(ValueType.INTEGER, ValueType.FLOAT);
  static final Set<ValueType> A_LIST = EnumSet.of(ValueType.LIST);

  private final Signature signature;
  private final boolean takesNull;
  private final Body body;

  private Builtin(Signature signature, boolean takesNull, Body body) {
    this.signature = signature;
    this.takesNull = takesNull;
    this.body = body;
  }

  /** A function of one argument, which gives null for null. */
  static Builtin unary(String name, Set<ValueType> accepts, ValueType result, Body body) {
    return of(name, 1, List.of(accepts), result, body);
  }

  /**
   * A function that gives null if any argument is null. Those after the first {@code least} are
   * optional.
   */
  static Builtin of(
      String name, int least, List<Set<ValueType>> accepts, ValueType result, Body body) {
    return new Builtin(
        new Signature(
            name,
            least,
            accepts.size(),
            accepts.isEmpty() ? List.of(ANYTHING) : accepts,
            result,
            false),
        false,
        body);
  }

  /** A function that is given every value, null included. */
  static Builtin unchecked(String name, int least, int most, ValueType result, Body body) {
    return new Builtin(
        new Signature(name, least, most, List.of(ANYTHING), result, false), true, body);
  }

  /** A function that checks its own arguments as it runs. */
  static Builtin of(Routine routine) {
    List<Field> parameters = routine.heading().parameters();
    return new Builtin(
        new Signature(
            routine.heading().name(),
            (int) parameters.stream().filter(it -> !it.optional()).count(),
            parameters.size(),
            parameters.stream().map(it -> accepted(it.type())).toList(),
            routine.heading().results().getFirst().type(),
            false),
        true,
        it -> routine.apply(it.all(), it.frame));
  }

  private static Set<ValueType> accepted(ValueType declared) {
    return switch (declared) {
      case ANY -> ANYTHING;
      case MAP -> EnumSet.of(ValueType.MAP, ValueType.NODE, ValueType.EDGE);
      default -> EnumSet.of(declared);
    };
  }

  Signature signature() {
    return signature;
  }

  /** Checks the values' types, and calls the function. */
  public @Nullable Object call(@Nullable Object[] values, Frame frame) {
    boolean anyNull = false;
    for (int i = 0; !takesNull && i < values.length; i++) {
      Set<ValueType> accepted = signature.accepts().get(i);
      if (values[i] == null) {
        anyNull = true;
      } else if (!accepted.isEmpty() && !accepted.contains(Values.typeOf(values[i]))) {
        if (!(accepted.equals(AN_INTEGER) && Values.truncated(values[i]) instanceof Long count)) {
          throw wrongType(i, values[i]);
        }
        values[i] = count;
      }
      frame.budget.tickFor(values[i]);
    }
    return anyNull ? null : body.apply(new Arguments(values, frame));
  }

  private QueryException wrongType(int index, @Nullable Object given) {
    String types = ValueType.inWords(signature.accepts().get(index));
    String position = signature.most() == 1 ? "" : " as argument " + (index + 1);
    return Errors.wrongType(
        QueryException.Kind.TYPE,
        "InvalidArgumentValue",
        signature.name() + "() needs " + types + position,
        given);
  }
}
