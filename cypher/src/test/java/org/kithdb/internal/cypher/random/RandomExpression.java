package org.kithdb.internal.cypher.random;

import static org.kithdb.internal.cypher.random.Field.COLOUR;
import static org.kithdb.internal.cypher.random.Field.DAY;
import static org.kithdb.internal.cypher.random.Field.FLAG;
import static org.kithdb.internal.cypher.random.Field.HUGE;
import static org.kithdb.internal.cypher.random.Field.MIXED;
import static org.kithdb.internal.cypher.random.Field.MOMENT;
import static org.kithdb.internal.cypher.random.Field.PHRASE;
import static org.kithdb.internal.cypher.random.Field.RARE;
import static org.kithdb.internal.cypher.random.Field.REAL;
import static org.kithdb.internal.cypher.random.Field.SMALL;
import static org.kithdb.internal.cypher.random.Field.TENTHS;
import static org.kithdb.internal.cypher.random.Field.WORD;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes expressions over the variables in scope. Only {@link #fallible} gives one that can fail.
 */
final class RandomExpression {
  final List<String> nodes = new ArrayList<>();
  final List<String> edges = new ArrayList<>();

  /** Variables that hold a small integer or null. */
  final List<String> integers = new ArrayList<>();

  private final Dice dice;
  private final Map<String, Supplier<Object>> parameters = new TreeMap<>();

  RandomExpression(Dice dice) {
    this.dice = dice;
  }

  /** Values for the parameters used so far: several sets, since their types may change. */
  List<Map<String, Object>> parameterSets() {
    List<Map<String, Object>> sets = new ArrayList<>();
    for (int run = parameters.isEmpty() ? 1 : 2; run > 0; run--) {
      Map<String, Object> set = new TreeMap<>();
      parameters.forEach((name, values) -> set.put(name, values.get()));
      sets.add(set);
    }
    return sets;
  }

  String condition(int depth) {
    return switch (dice.below(depth > 0 ? 20 : 15)) {
      case 0, 1, 2, 3 -> {
        Field field = field();
        yield compare(property(field), constant(field));
      }
      case 4 -> {
        Field field = field();
        yield compare(of(field, depth), dice.chance(50) ? constant(field) : of(field, 0));
      }
      case 5, 6 -> compare(number(depth), number(0));
      case 7 -> compare(property(dice.pick(HUGE, REAL)), constant(dice.pick(HUGE, REAL)));
      case 8 -> property(field()) + dice.pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
      case 9, 10 -> membership();
      case 11, 12 ->
          "%s %s %s"
              .formatted(
                  dice.chance(15) ? property(MIXED) : text(depth),
                  dice.pick("STARTS WITH", "CONTAINS", "ENDS WITH"),
                  dice.chance(65) ? dice.pick("'a'", "'b'", "'é'", "'😀'", "''") : leaf(WORD));
      case 13 -> dice.pick("", "NOT ") + property(FLAG);
      case 14 ->
          dice.chance(50)
              ? dice.pick("", "NOT ") + dice.among(nodes) + dice.pick(":X", ":A", ":B")
              : dice.among(nodes) + dice.pick(" <> ", " <> ", " = ") + nodes.getFirst();
      case 15 -> "NOT (" + condition(depth - 1) + ")";
      case 16 -> "(" + condition(depth - 1) + ") IS " + dice.pick("NULL", "NOT NULL");
      default ->
          "((%s) %s (%s))"
              .formatted(
                  condition(depth - 1), dice.pick("OR", "OR", "AND", "XOR"), condition(depth - 1));
    };
  }

  Field field() {
    return dice.chance(15) ? SMALL : dice.among(Field.OF_NODES);
  }

  /** An expression with the type of a field. */
  String of(Field field, int depth) {
    if (depth == 0 || dice.chance(35)) {
      return property(field);
    }
    if (dice.chance(30)) {
      return choice(field, depth - 1);
    }
    return switch (field) {
      case SMALL -> integer(depth - 1);
      case HUGE -> "(%s %s %s)".formatted(property(HUGE), dice.pick("/", "%"), dice.pick(2, 7, -3));
      case REAL, TENTHS -> arithmetic(real(depth - 1));
      case WORD, PHRASE, COLOUR -> string(depth - 1);
      case FLAG -> "(" + condition(depth - 1) + ")";
      case DAY -> dice.pick("date(%s)".formatted(property(MOMENT)), later(DAY));
      case MOMENT -> later(MOMENT);
      case MIXED, RARE ->
          dice.chance(50)
              ? "coalesce(%s, %s)".formatted(property(RARE), of(field(), depth - 1))
              : arithmetic(
                  "(%s %s %s)".formatted(property(SMALL), dice.pick("+", "*"), numericParameter()));
    };
  }

  /** Something to sort or group by. Neo4j puts each NaN in a group of its own. */
  String key(int depth) {
    Field field = field();
    String key = of(field, depth);
    return dice.portable && List.of(REAL, TENTHS, MIXED, RARE).contains(field)
        ? "CASE WHEN %1$s <> %1$s THEN 'NaN' ELSE %1$s END".formatted(key)
        : key;
  }

  /** A number that fails for some rows, always with the same kind of error. */
  String fallible() {
    return switch (dice.below(8)) {
      case 0, 1 -> "(%s %s %s)".formatted(of(SMALL, 1), dice.pick("/", "%"), of(SMALL, 1));
      case 2, 3 -> "(%s %s %s)".formatted(property(HUGE), dice.pick("+", "-", "*"), leaf(SMALL));
      case 4 -> dice.pick("(-%s)", "abs(%s)", "(%s / -1)").formatted(property(HUGE));
      case 5 -> "(%s * 2.0)".formatted(property(dice.pick(MIXED, RARE)));
      case 6 -> property(dice.pick(MIXED, RARE)) + ".year";
      default -> {
        // The guard must keep the division from the rows that it excludes.
        String divisor = property(SMALL);
        yield "CASE WHEN %s <> 0 THEN 100 / %s END".formatted(divisor, divisor);
      }
    };
  }

  String property(Field field) {
    if (field == SMALL && !integers.isEmpty() && dice.chance(35)) {
      return dice.among(integers);
    }
    boolean ofEdge = !edges.isEmpty() && Field.OF_EDGES.contains(field) && dice.chance(35);
    return dice.among(ofEdge ? edges : nodes) + "." + field.key;
  }

  /** A literal or a parameter that a field's values are worth comparing with. */
  String constant(Field field) {
    return switch (dice.below(12)) {
      case 0 -> parameter(() -> dice.chance(15) ? null : dice.pick(field, MIXED, RARE).draw(dice));
      case 1 ->
          field == SMALL || field == HUGE || field == REAL ? numericParameter() : typed(field);
      default -> typed(field);
    };
  }

  /** A literal or a parameter of exactly the field's type. */
  String typed(Field field) {
    return dice.chance(15) ? parameter(() -> field.draw(dice)) : literal(field.draw(dice));
  }

  String parameter(Supplier<Object> values) {
    String name = "p" + parameters.size();
    parameters.put(name, values);
    return "$" + name;
  }

  /** Adding 0 turns -0.0, which for Neo4j is less than 0.0, into 0.0. */
  private String arithmetic(String number) {
    return dice.portable ? "(" + number + " + 0)" : number;
  }

  private String numericParameter() {
    return parameter(() -> dice.chance(10) ? null : dice.pick(SMALL, REAL).draw(dice));
  }

  private String leaf(Field field) {
    return dice.chance(50) ? property(field) : typed(field);
  }

  private String number(int depth) {
    return of(dice.pick(SMALL, SMALL, HUGE, REAL, REAL, TENTHS, MIXED), depth);
  }

  private String text(int depth) {
    return of(dice.pick(WORD, PHRASE, COLOUR), depth);
  }

  private String compare(String left, String right) {
    String operator = dice.pick(" < ", " <= ", " > ", " >= ", " = ", " <> ");
    return dice.chance(80) ? left + operator + right : right + operator + left;
  }

  private String membership() {
    Field field = field();
    Supplier<List<Object>> lists =
        () ->
            Stream.generate(
                    () -> dice.chance(10) ? null : (dice.chance(85) ? field : RARE).draw(dice))
                .limit(dice.pick(0, 1, 3, 5, 5, 20))
                .toList();
    String list = dice.chance(25) ? parameter(lists::get) : literal(lists.get());
    return dice.pick("", "", "NOT ") + property(field) + " IN " + list;
  }

  private String choice(Field field, int depth) {
    return switch (dice.below(4)) {
      case 0 -> "coalesce(%s, %s)".formatted(of(field, depth), leaf(field));
      case 1 -> "CASE WHEN %s THEN %s END".formatted(condition(depth), of(field, depth));
      case 2 ->
          "CASE WHEN %s THEN %s WHEN %s THEN %s ELSE %s END"
              .formatted(condition(depth), leaf(field), condition(0), leaf(field), leaf(field));
      default -> {
        Field tested = dice.pick(SMALL, COLOUR, MIXED, REAL);
        yield "CASE %s WHEN %s THEN %s ELSE %s END"
            .formatted(property(tested), constant(tested), leaf(field), of(field, depth));
      }
    };
  }

  private String integer(int depth) {
    return switch (dice.below(8)) {
      case 0, 1 -> "(%s %s %s)".formatted(of(SMALL, depth), dice.pick("+", "-", "*"), leaf(SMALL));
      case 2 -> "(%s %s %s)".formatted(of(SMALL, depth), dice.pick("/", "%"), dice.pick(2, 3, -2));
      case 3 -> dice.pick("abs(%s)", "(-%s)", "sign(%s)").formatted(property(SMALL));
      case 4 ->
          property(DAY) + dice.pick(".year", ".month", ".day", ".dayOfWeek", ".quarter", ".week");
      case 5 ->
          property(MOMENT)
              + dice.pick(".year", ".month", ".day", ".hour", ".minute", ".millisecond");
      case 6 -> dice.pick("size(" + text(depth) + ")", "toInteger(" + property(TENTHS) + ")");
      default -> "(%s.id %% %d)".formatted(dice.among(nodes), dice.pick(2, 10, 300));
    };
  }

  private String real(int depth) {
    String real = of(dice.pick(REAL, TENTHS), depth);
    String other = leaf(dice.pick(SMALL, HUGE, REAL, TENTHS));
    return switch (dice.below(6)) {
      case 0, 1 -> "(%s %s %s)".formatted(real, dice.pick("+", "-", "*"), other);
      case 2 -> "(%s %s %s)".formatted(other, dice.pick("+", "-", "*", "/", "%"), real);
      case 3 -> "(%s / %s)".formatted(real, dice.pick("2", "-4", "0.0", "0.1"));
      case 4 -> "toFloat(%s)".formatted(property(dice.pick(SMALL, HUGE)));
      default ->
          dice.pick("abs(%s)", "(-(%s))", "floor(%s)", "ceil(%s)", "sqrt(%s)").formatted(real);
    };
  }

  private String string(int depth) {
    return switch (dice.below(4)) {
      case 0 -> "(%s + %s)".formatted(text(depth), leaf(WORD));
      case 1 -> "toString(%s)".formatted(property(dice.pick(SMALL, HUGE, DAY, FLAG)));
      case 2 -> edges.isEmpty() ? text(depth) : "type(" + dice.among(edges) + ")";
      default ->
          dice.pick("toUpper(%s)", "toLower(%s)", "left(%s, 2)", "substring(%s, 1, 7)", "trim(%s)")
              .formatted(text(depth));
    };
  }

  private String later(Field field) {
    return "(%s + duration('%s'))".formatted(property(field), dice.pick("P1D", "P-1M", "P1Y"));
  }

  static String literal(Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> "'" + text.replace("\0", "\\u0000") + "'";
      case Double real when real.isNaN() -> "(0.0 / 0.0)";
      case Double real when real.isInfinite() -> "(" + Math.signum(real) + " / 0.0)";
      case LocalDate day -> "date('" + day + "')";
      case ZonedDateTime moment -> "datetime('" + moment + "')";
      case List<?> list ->
          list.stream().map(RandomExpression::literal).collect(Collectors.joining(", ", "[", "]"));
      default -> value.toString();
    };
  }
}
