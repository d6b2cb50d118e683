package org.kithdb.internal.cypher.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.random.SampleGraph.Table;

/**
 * Writes the reading clauses of a statement on a {@link SampleGraph}. Their rows are the same under
 * any plan, apart from their order, and are few even when the clauses run as they are written.
 */
final class RandomMatch {
  final RandomExpression scope;

  private final Dice dice;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> labels = new HashMap<>();
  private final int mostRows;
  private RowEstimate estimate;
  private int names;

  RandomMatch(SampleGraph graph, Dice dice) {
    this.dice = dice;
    scope = new RandomExpression(dice);
    estimate = new RowEstimate(graph);
    mostRows = dice.pick(9_000, 15_000, 40_000);
    switch (dice.below(20)) {
      case 0, 1 -> valueJoin();
      case 2 -> shortestPath();
      case 3, 4, 5 -> where("MATCH " + scan(), 90);
      case 6, 7, 8, 9, 10 -> where("MATCH " + scan() + links(scope.nodes.getLast()), 60);
      case 11, 12 -> where("MATCH " + scan() + cycle(scope.nodes.getLast()), 30);
      default -> {
        anchor(dice.pick(1, 4, 20, 20, 200));
        extend();
      }
    }
    for (int more = dice.pick(0, 0, 0, 1, 1, 2); more > 0; more--) {
      if (dice.chance(40)) {
        with();
      }
      extend();
    }
  }

  String text() {
    return text.toString();
  }

  String label(String node) {
    return labels.get(node);
  }

  /** Sort keys that leave no two different rows tied. */
  String tieBreakers() {
    return Stream.concat(
            Stream.concat(scope.nodes.stream(), scope.edges.stream()).map(name -> name + ".id"),
            scope.integers.stream())
        .collect(Collectors.joining(", "));
  }

  private void extend() {
    String from = dice.among(scope.nodes);
    switch (dice.below(12)) {
      case 0, 1, 2 -> where("MATCH (" + from + ")" + links(from), 50);
      case 3, 4 -> where("MATCH (" + from + ")" + cycle(from), 25);
      case 5, 6 -> {
        double before = estimate.rows();
        where("OPTIONAL MATCH (" + from + ")" + links(from), 50);
        estimate = estimate.times(1 + before / Math.max(estimate.rows(), 1e-9));
      }
      case 7, 8 -> walk(from);
      case 9 -> {
        String count = "c" + names++;
        String pattern = subpattern(from);
        line(
            "WITH *, %s AS %s"
                .formatted(
                    dice.pick("COUNT { %s }", "COUNT { %s }", "size([%s | 1])").formatted(pattern),
                    count));
        scope.integers.add(count);
      }
      case 10 -> line("WITH * WHERE " + patternPredicate());
      default -> {
        if (estimate.rows() * 3 < mostRows) {
          String item = "u" + names++;
          line(
              "UNWIND [1, %s, %s] AS %s"
                  .formatted(dice.pick("1", "null"), scope.of(Field.SMALL, 1), item));
          scope.integers.add(item);
          estimate = estimate.times(3);
        }
      }
    }
  }

  /** A node that nothing narrows down, whose label may span tables. */
  private String scan() {
    Table table = dice.chance(6) ? SampleGraph.C : dice.pick(SampleGraph.A, SampleGraph.B);
    String node = declare(table.label());
    String label = dice.chance(75) ? ":" + table.label() : dice.pick("", ":X", ":X", ":Y");
    estimate =
        estimate.scan(
            node,
            id ->
                switch (label) {
                  case "" -> true;
                  case ":X" -> id % 5 == 2;
                  case ":Y" -> id % 401 == 9;
                  default -> id >= table.first() && id < table.first() + table.size();
                });
    return "(" + node + label + ")";
  }

  /** Matches about so many nodes: among the hubs, where a chunk ends, or anywhere. */
  private String anchor(int count) {
    Table table = dice.pick(SampleGraph.A, SampleGraph.B);
    int first =
        table.first()
            + dice.pick(dice.below(8), 4096 - count / 2, dice.below(table.size() - count));
    String node = declare(table.label());
    String pattern = "MATCH (" + node + ":" + table.label();
    if (count == 1) {
      int id = dice.chance(60) ? dice.among(SampleGraph.HUBS) : first;
      labels.put(node, id < SampleGraph.B.first() ? "A" : "B");
      line("MATCH (%s:%s {id: %d})".formatted(node, label(node), id));
      estimate = estimate.scan(node, other -> other == id);
      return node;
    }
    if (count <= 20 && dice.chance(40)) {
      String id = "u" + names++;
      List<Object> ids = new ArrayList<>();
      IntStream.range(0, count).forEach(_ -> ids.add((long) first + dice.below(count)));
      // Neo4j returns the float that it sought in an index, in place of the stored integer.
      ids.set(0, dice.pick(null, dice.portable ? null : 1.0 * first, "a", (long) first));
      String list = dice.chance(50) ? RandomExpression.literal(ids) : scope.parameter(() -> ids);
      line(
          dice.chance(60)
              ? "UNWIND %s AS %s %s {id: %s})".formatted(list, id, pattern, id)
              : "%s) WHERE %s.id IN %s".formatted(pattern, node, list));
    } else {
      line("%s) WHERE %d <= %s.id < %d".formatted(pattern, first, node, first + count));
    }
    estimate = estimate.scan(node, id -> id >= first && id < first + count);
    return node;
  }

  private String links(String start) {
    var pattern = new StringBuilder();
    String from = start;
    for (int hops = dice.pick(1, 1, 2, 2, 3); hops > 0; hops--) {
      if (!pattern.isEmpty() && dice.chance(20)) {
        from = start;
        pattern.append(", (").append(start).append(')');
      }
      String step = step(from, Link.leaving(label(from)));
      pattern.append(step);
      from = step.isEmpty() ? from : scope.nodes.getLast();
    }
    return pattern.toString();
  }

  /** A path of one to four edges that ends where it starts. */
  private String cycle(String start) {
    var pattern = new StringBuilder();
    List<Link> within = links(label(start), label(start));
    List<Link> choices = dice.chance(60) ? List.of(dice.among(within)) : within;
    String from = start;
    for (int hops = dice.pick(0, 1, 2, 2, 2, 2, 3); hops > 0; hops--) {
      boolean anywhere = !label(from).equals(label(start)) || dice.chance(15);
      String step = step(from, anywhere ? Link.leaving(label(from)) : choices);
      pattern.append(step);
      from = step.isEmpty() ? from : scope.nodes.getLast();
    }
    List<Link> back = label(from).equals(label(start)) ? choices : links(label(from), label(start));
    return back.isEmpty()
        ? pattern.toString()
        : pattern + dice.among(back).text(edge(), "") + "(" + start + ")";
  }

  private static List<Link> links(String from, String to) {
    return Link.leaving(from).stream().filter(link -> link.to().equals(to)).toList();
  }

  /** An edge and its far node, or nothing if that would make too many rows or none. */
  private String step(String from, List<Link> choices) {
    for (int attempt = 0; attempt < 3; attempt++) {
      Link link = dice.among(choices);
      RowEstimate next = estimate.expand(from, link, 1, "n" + names);
      if (next.rows() >= 1 && next.rows() <= mostRows) {
        estimate = next;
        String node = target(link);
        return link.text(edge(), dice.chance(4) ? inline(Field.SMALL) : "") + node;
      }
    }
    return "";
  }

  private String target(Link link) {
    return "(%s%s%s)"
        .formatted(
            declare(link.to()),
            dice.chance(8) ? dice.pick(":X", ":X:" + link.to()) : dice.pick("", ":" + link.to()),
            dice.chance(4) ? inline(dice.pick(Field.SMALL, Field.FLAG, Field.COLOUR)) : "");
  }

  private String inline(Field field) {
    return " {" + field.key + ": " + scope.constant(field) + "}";
  }

  private String edge() {
    if (dice.chance(50)) {
      return "";
    }
    scope.edges.add("e" + names++);
    return scope.edges.getLast();
  }

  private void walk(String from) {
    Link link = dice.among(links(label(from), label(from)));
    for (int hops = dice.between(2, 4); hops > 0; hops--) {
      RowEstimate next = estimate.expand(from, link, hops, "n" + names);
      if (next.rows() <= mostRows) {
        estimate = next.times(1 + estimate.rows() / Math.max(next.rows(), 1e-9));
        String length = "*" + dice.pick(0, 1, 1, Math.min(2, hops), hops) + ".." + hops;
        String pattern = "(" + from + ")" + link.text("", length) + target(link);
        if (dice.chance(35)) {
          path(pattern);
        } else {
          where("MATCH " + pattern, 40);
          if (dice.chance(50)) {
            keep("WITH DISTINCT %s", List.of(from, scope.nodes.getLast()));
          }
        }
        return;
      }
    }
  }

  private void path(String pattern) {
    String path = "p" + names++;
    String length = "l" + names++;
    line(
        "%sMATCH %s = %s%s"
            .formatted(
                dice.chance(20) ? "OPTIONAL " : "",
                path,
                pattern,
                dice.chance(20)
                    ? " WHERE all(e IN relationships(%s) WHERE e.small > -1)".formatted(path)
                    : ""));
    line("WITH *, length(%s) AS %s".formatted(path, length));
    scope.integers.add(length);
  }

  private void shortestPath() {
    String from = anchor(4);
    Link link = dice.among(links(label(from), label(from)));
    String to = declare(label(from));
    int hub = label(from).equals("A") ? SampleGraph.HUBS.getFirst() : SampleGraph.HUBS.getLast();
    int reach = dice.pick(1, 2, 700);
    line(
        "MATCH (%s:%s) WHERE %s.id IN [%s.id + %d, %s.id - 2, %d] WITH * WHERE %s <> %s"
            .formatted(to, label(to), to, from, reach, from, hub, from, to));
    boolean all = dice.chance(30);
    estimate = estimate.scan(to, id -> id == hub).times(all ? 20 : 3);
    String length = all ? "*..3" : dice.pick("*", "*..2", "*0..5");
    path(
        "%s((%s)%s(%s))"
            .formatted(all ? "allShortestPaths" : "shortestPath", from, link.text("", length), to));
  }

  private void valueJoin() {
    String left = anchor(dice.pick(4, 12));
    String pattern = scan();
    String right = scope.nodes.getLast();
    List<String> equalities = new ArrayList<>();
    for (int count = dice.between(1, 2); count > 0; count--) {
      Field field = count == 2 ? dice.pick(Field.SMALL, Field.FLAG) : scope.field();
      Field other =
          switch (field) {
            case SMALL, REAL, MIXED, HUGE -> dice.pick(field, Field.REAL, Field.MIXED, Field.SMALL);
            case WORD, COLOUR -> dice.pick(Field.WORD, Field.COLOUR);
            default -> field;
          };
      equalities.add("%s.%s = %s.%s".formatted(left, field.key, right, other.key));
    }
    if (dice.chance(30)) {
      equalities.add(scope.condition(1));
    }
    line(
        "%sMATCH %s WHERE %s"
            .formatted(
                dice.chance(15) ? "OPTIONAL " : "", pattern, String.join(" AND ", equalities)));
    estimate = estimate.times(0.25);
  }

  private void with() {
    List<String> kept = List.of(dice.among(scope.nodes), dice.among(scope.nodes));
    switch (dice.below(4)) {
      case 0 -> keep("WITH DISTINCT %s", kept);
      case 1 -> {
        int limit = dice.pick(3, 40, 500);
        line(
            "WITH * ORDER BY %s%s, %s LIMIT %d"
                .formatted(scope.key(1), dice.pick("", " DESC"), tieBreakers(), limit));
      }
      default -> {
        String total = "c" + names++;
        String fold =
            dice.pick("count(*)", "count(*)", "count(DISTINCT %s)", "sum(%s %% 5)", "max(%s)")
                .formatted(scope.property(Field.SMALL));
        String having = dice.chance(30) ? " WHERE " + total + dice.pick(" > 1", " < 3") : "";
        keep("WITH %s, " + fold.replace("%", "%%") + " AS " + total + having, kept);
        scope.integers.add(total);
      }
    }
  }

  /** Writes a clause after which only these nodes are in scope. */
  private void keep(String clause, List<String> nodes) {
    scope.nodes.retainAll(nodes);
    scope.edges.clear();
    scope.integers.clear();
    line(clause.formatted(String.join(", ", scope.nodes)));
  }

  private void where(String clause, int percent) {
    List<String> conditions = new ArrayList<>();
    for (int chance = percent; conditions.size() < 3 && dice.chance(chance); chance = 25) {
      conditions.add(dice.chance(15) ? patternPredicate() : scope.condition(dice.below(3)));
    }
    line(clause + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions)));
  }

  private String patternPredicate() {
    String from = dice.among(scope.nodes);
    String to = dice.among(scope.nodes);
    List<Link> between = links(label(from), label(to));
    if (!from.equals(to) && !between.isEmpty()) {
      return "%s(%s)%s(%s)"
          .formatted(dice.pick("", "NOT "), from, dice.among(between).text("", ""), to);
    }
    String pattern = subpattern(from);
    return dice.chance(30)
        ? "COUNT { %s } %s".formatted(pattern, dice.pick("> 1", "= 0", "<= 2"))
        : dice.pick("", "NOT ")
            + (pattern.contains("WHERE") ? "EXISTS { " + pattern + " }" : pattern);
  }

  /** One edge from a node, perhaps with a condition, which is cheap to list for every row. */
  private String subpattern(String from) {
    for (int attempt = 0; attempt < 4; attempt++) {
      Link link = dice.among(Link.leaving(label(from)));
      if (estimate.expand(from, link, 1, "").rows() <= 2 * mostRows) {
        String start = "(" + from + ")" + link.text("", "");
        if (dice.chance(65)) {
          return start + dice.pick("()", "()", "(:X)", "(:" + link.to() + ")");
        }
        String inner = "s" + names++;
        Field field = dice.pick(Field.SMALL, Field.REAL, Field.WORD);
        return "%s(%s) WHERE %s.%s >= %s"
            .formatted(
                start,
                inner,
                inner,
                field.key,
                dice.chance(50) ? scope.constant(field) : from + "." + field.key);
      }
    }
    return "(" + from + ")-[:UP]->()";
  }

  private String declare(String label) {
    String node = "n" + names++;
    labels.put(node, label);
    scope.nodes.add(node);
    return node;
  }

  private void line(String clause) {
    text.append(clause).append('\n');
  }
}
