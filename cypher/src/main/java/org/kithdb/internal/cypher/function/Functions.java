package org.kithdb.internal.cypher.function;

import static org.kithdb.internal.cypher.function.Builtin.ANYTHING;
import static org.kithdb.internal.cypher.function.Builtin.A_NUMBER;
import static org.kithdb.internal.cypher.function.Builtin.unchecked;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.apoc.Apoc;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.temporal.TemporalFunction;
import org.kithdb.internal.cypher.temporal.TemporalFunctions;

/** The table of all functions. It is keyed by their names in lower case. */
public final class Functions {
  private static final Set<ValueType> A_SUMMAND =
      EnumSet.of(ValueType.INTEGER, ValueType.FLOAT, ValueType.TEMPORAL);

  /** What the expression package computes itself: the aggregations, and what skips arguments. */
  private static final List<Signature> COMPILED =
      List.of(
          new Signature("coalesce", 1, Integer.MAX_VALUE, List.of(ANYTHING), ValueType.ANY, false),
          new Signature("count", 0, 1, List.of(ANYTHING), ValueType.INTEGER, true),
          aggregation("collect", List.of(ANYTHING), ValueType.LIST),
          aggregation("min", List.of(ANYTHING), ValueType.ANY),
          aggregation("max", List.of(ANYTHING), ValueType.ANY),
          aggregation("sum", List.of(A_SUMMAND), ValueType.ANY),
          aggregation("avg", List.of(A_SUMMAND), ValueType.ANY),
          aggregation("stDev", List.of(A_NUMBER), ValueType.FLOAT),
          aggregation("stDevP", List.of(A_NUMBER), ValueType.FLOAT),
          aggregation("percentileCont", List.of(A_NUMBER, A_NUMBER), ValueType.FLOAT),
          aggregation("percentileDisc", List.of(A_NUMBER, A_NUMBER), ValueType.NUMBER));

  private static final Map<String, Builtin> BUILTINS =
      Stream.of(
              GraphFunctions.all(),
              ListFunctions.all(),
              StringFunctions.all(),
              MathFunctions.all(),
              PointFunctions.all(),
              Conversions.all(),
              TemporalFunctions.all().stream().map(Functions::adapt).toList())
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableMap(it -> key(it.signature()), it -> it));

  private static final Map<String, Signature> SIGNATURES =
      Stream.concat(COMPILED.stream(), BUILTINS.values().stream().map(Builtin::signature))
          .collect(Collectors.toUnmodifiableMap(Functions::key, it -> it));

  /** APOC's functions, which are loaded only when a statement names one. */
  private static final class Library {
    static final String PREFIX = "apoc.";
    static final Map<String, Builtin> BUILTINS =
        Apoc.functions().stream()
            .map(Builtin::of)
            .collect(Collectors.toUnmodifiableMap(it -> key(it.signature()), it -> it));
  }

  private Functions() {}

  /** The function of a name, if there is one. */
  public static @Nullable Signature find(String name) {
    if (name.startsWith(Library.PREFIX)) {
      Builtin function = Library.BUILTINS.get(name);
      return function == null ? null : function.signature();
    }
    return SIGNATURES.get(name);
  }

  /** Every function's name, as the manual spells it. */
  public static List<String> names() {
    return Stream.concat(
            SIGNATURES.values().stream(),
            Library.BUILTINS.values().stream().map(Builtin::signature))
        .map(Signature::name)
        .sorted()
        .toList();
  }

  /** The body of a function that is known and is no aggregation. */
  public static Builtin builtin(String name) {
    return Objects.requireNonNull(
        (name.startsWith(Library.PREFIX) ? Library.BUILTINS : BUILTINS).get(name), name);
  }

  private static String key(Signature signature) {
    return signature.name().toLowerCase(Locale.ROOT);
  }

  private static Signature aggregation(
      String name, List<Set<ValueType>> accepts, ValueType result) {
    return new Signature(name, accepts.size(), accepts.size(), accepts, result, true);
  }

  private static Builtin adapt(TemporalFunction function) {
    return unchecked(
        function.name(),
        function.least(),
        function.most(),
        function.name().equals("timestamp") ? ValueType.INTEGER : ValueType.TEMPORAL,
        it -> function.body().apply(it.all(), it.frame));
  }
}
