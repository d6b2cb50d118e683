package org.kithdb.internal.cypher.random;

import static org.kithdb.internal.cypher.random.Query.Precision.APPROXIMATE;
import static org.kithdb.internal.cypher.random.Query.Precision.EQUIVALENT;
import static org.kithdb.internal.cypher.random.Query.Precision.EXACT;
import static org.kithdb.internal.cypher.random.Query.Precision.NONE;
import static org.kithdb.internal.cypher.random.Query.Precision.UNORDERED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kithdb.internal.cypher.random.Query.Precision;

/** Ends a {@link RandomMatch} with a {@code RETURN}. */
final class RandomRead {
  private final Dice dice;
  private final RandomMatch match;
  private final RandomExpression scope;
  private final List<String> items = new ArrayList<>();
  private final List<Precision> columns = new ArrayList<>();

  private RandomRead(SampleGraph graph, Dice dice) {
    this.dice = dice;
    match = new RandomMatch(graph, dice);
    scope = match.scope;
  }

  static Query write(SampleGraph graph, Dice dice) {
    if (dice.chance(dice.portable ? 25 : 10)) {
      return expressions(dice);
    }
    var read = new RandomRead(graph, dice);
    return switch (dice.below(20)) {
      case 0, 1, 2 -> read.projection();
      case 3, 4, 5 -> read.sorted();
      case 6 -> read.tied();
      case 7, 8 -> read.distinct();
      case 9, 10 -> read.counted();
      case 11, 12, 13 -> read.grouped();
      case 14, 15, 16 -> read.topGroups();
      case 17 -> read.collectedInOrder();
      default -> read.fallible();
    };
  }

  /** One condition on a whole table. It is cheap, so a run can afford many. */
  static Query filter(Dice dice) {
    var scope = new RandomExpression(dice);
    scope.nodes.add("n");
    String pattern =
        dice.pick("(n:A)", "(n:A)", "(n:B)", "(n:X)", "(n:B)-[e:UP]->()", "(:A)-[e:R]->(n:B)");
    if (pattern.contains("[e")) {
      scope.edges.add("e");
    }
    String match = "MATCH %s WHERE %s\n".formatted(pattern, scope.condition(dice.pick(0, 0, 1, 2)));
    boolean top = dice.chance(25);
    String ending =
        top
            ? "RETURN n.id ORDER BY %s%s, n.id DESC LIMIT 20"
                .formatted(scope.key(0), dice.pick("", " DESC"))
            : "RETURN count(*), sum(n.id), sum(n.tenths)";
    return new Query(
        match + ending, scope.parameterSets(), List.of(EXACT, EXACT, APPROXIMATE), top, false);
  }

  /** Many expressions and no pattern, over the first nodes of a table. */
  private static Query expressions(Dice dice) {
    var scope = new RandomExpression(dice);
    scope.nodes.add("n");
    String items =
        IntStream.range(0, 10)
            .mapToObj(i -> (i < 4 ? scope.condition(1) : scope.of(scope.field(), 2)) + " AS r" + i)
            .collect(Collectors.joining(",\n  "));
    SampleGraph.Table table = dice.pick(SampleGraph.A, SampleGraph.B);
    String text =
        "MATCH (n:%s) WHERE n.id < %d RETURN %s,\n  n.id ORDER BY n.id"
            .formatted(table.label(), table.first() + 500, items);
    return new Query(text, scope.parameterSets(), List.of(), true, false);
  }

  private Query projection() {
    values();
    return query("RETURN " + items(), false);
  }

  private Query sorted() {
    String key = scope.key(dice.below(2));
    if (dice.chance(50)) {
      add(key, EXACT);
      key = "r0";
    }
    values();
    return query(
        "RETURN %s ORDER BY %s, %s%s".formatted(items(), way(key), match.tieBreakers(), page(80)),
        true);
  }

  /** The plan chooses among the rows that tie, or among all if nothing sorts them. */
  private Query tied() {
    boolean sorts = dice.chance(70);
    add(scope.key(1), sorts ? EQUIVALENT : NONE);
    add(dice.among(scope.nodes) + ".id", NONE);
    return query("RETURN " + items() + (sorts ? " ORDER BY " + way("r0") : "") + page(85), true);
  }

  private Query distinct() {
    keys(dice.between(1, 3));
    boolean sorts = dice.chance(50);
    return query(
        "RETURN DISTINCT " + items() + (sorts ? " ORDER BY " + first(items.size()) + page(70) : ""),
        sorts);
  }

  private Query counted() {
    keys(dice.below(2));
    add("count(" + dice.pick("*", "*", entity(), "DISTINCT " + entity()) + ")", EXACT);
    return query("RETURN " + items(), false);
  }

  private Query grouped() {
    keys(dice.pick(0, 1, 1, 2, 3));
    IntStream.range(0, dice.between(1, 4)).forEach(_ -> aggregate());
    return query("RETURN " + items(), false);
  }

  private Query topGroups() {
    int keys = dice.between(1, 2);
    keys(keys);
    add(
        dice.pick("count(*)", "count(*)", "sum(%s)", "count(DISTINCT %s)", "max(%s)")
            .formatted(scope.of(Field.SMALL, 1)),
        EXACT);
    if (dice.chance(40)) {
      aggregate();
    }
    String order = way("r" + keys);
    if (dice.chance(75)) {
      order += ", " + first(keys);
    } else {
      IntStream.range(0, columns.size()).forEach(i -> columns.set(i, i == keys ? EXACT : NONE));
    }
    return query("RETURN %s ORDER BY %s%s".formatted(items(), order, page(90)), true);
  }

  private Query collectedInOrder() {
    keys(dice.below(2));
    add("collect(%s%s)".formatted(dice.pick("", "DISTINCT "), scope.key(1)), EQUIVALENT);
    return query("WITH * ORDER BY %s\nRETURN %s".formatted(match.tieBreakers(), items()), false);
  }

  private Query fallible() {
    String number = scope.fallible();
    switch (dice.below(4)) {
      case 0 -> {
        // A plan may test this before the rest of the pattern has dropped the row.
        add("count(*)", EXACT);
        String ending = "WITH * WHERE %s > 1\nRETURN %s".formatted(number, items());
        return new Query(match.text() + ending, scope.parameterSets(), columns, false, true);
      }
      case 1 -> {
        keys(dice.below(2));
        add(dice.pick("max(%s)", "count(%s)").formatted(number), EQUIVALENT);
      }
      default -> {
        add(entity() + ".id", EXACT);
        add(number, EXACT);
      }
    }
    return query("RETURN " + items(), false);
  }

  private void values() {
    for (int count = dice.between(1, 3); count > 0; count--) {
      add(dice.chance(15) ? entity() + ".id" : scope.of(scope.field(), dice.below(3)), EXACT);
    }
    if (dice.chance(8)) {
      add(entity(), EXACT);
    }
  }

  private void keys(int count) {
    for (int i = 0; i < count; i++) {
      add(dice.chance(25) ? entity() + ".id" : scope.key(dice.pick(0, 0, 1, 2)), EQUIVALENT);
    }
  }

  private void aggregate() {
    String distinct = dice.chance(30) ? "DISTINCT " : "";
    String any = scope.key(dice.below(2));
    String total = dice.pick("sum(", "avg(") + distinct;
    switch (dice.below(11)) {
      case 0 -> add("count(*)", EXACT);
      case 1 -> add("count(" + distinct + entity() + ")", EXACT);
      case 2 -> add("count(" + distinct + any + ")", EXACT);
      case 3, 4 -> add(dice.pick("min(", "max(") + distinct + any + ")", EQUIVALENT);
      case 5 -> add("collect(" + distinct + any + ")", UNORDERED);
      case 6 -> add("sum(" + distinct + scope.of(Field.SMALL, 2) + ")", EXACT);
      case 7 -> add("avg(" + distinct + scope.of(Field.SMALL, 1) + ")", APPROXIMATE);
      case 8, 9 -> add(total + scope.property(Field.TENTHS) + ")", APPROXIMATE);
      // Small floats vanish beside huge ones, or not, as their order has it.
      default -> add(total + scope.of(Field.REAL, 1) + ")", NONE);
    }
  }

  private String entity() {
    return dice.among(scope.edges.isEmpty() || dice.chance(70) ? scope.nodes : scope.edges);
  }

  private String first(int count) {
    return IntStream.range(0, count).mapToObj(i -> way("r" + i)).collect(Collectors.joining(", "));
  }

  private String way(String key) {
    return key + dice.pick("", " DESC");
  }

  private String page(int percent) {
    return dice.chance(percent)
        ? dice.pick("", "", "", " SKIP 1", " SKIP 6")
            + " LIMIT "
            + dice.pick(1, 3, 10, 10, 100, 5000)
        : "";
  }

  private void add(String expression, Precision precision) {
    items.add(expression + " AS r" + items.size());
    columns.add(precision);
  }

  private String items() {
    return String.join(", ", items);
  }

  private Query query(String ending, boolean ordered) {
    return new Query(match.text() + ending, scope.parameterSets(), columns, ordered, false);
  }
}
