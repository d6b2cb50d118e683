package org.kithdb.internal.cypher.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Writes a query on a {@link RandomGraph} whose rows, apart from their order, are determined. */
final class RandomQuery {
  static final Map<String, Object> PARAMETERS =
      Map.of("one", 1L, "half", 1.5, "text", "p", "list", List.of(0L, 2L, 2.0));

  /** Labels and links that fit the schema, so that most patterns match something. */
  private record Way(String from, String left, String type, String right, String to) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("A", "-", "K", "-", "A"),
          new Way("A", "-", "K", "->", "A"),
          new Way("A", "-", "R", "->", "A"),
          new Way("A", "<-", "R", "-", "A"),
          new Way("A", "-", "R", "->", "B"),
          new Way("A", "<-", "OF", "-", "B"),
          new Way("A", "<-", "OF", "-", "B"),
          new Way("A", "-", "R|OF", "-", "B"),
          new Way("B", "-", "OF", "->", "A"),
          new Way("B", "<-", "R", "-", "A"),
          new Way("A", "-", "S", "->", "A"),
          new Way("A", "-", "S|T|K", "-", "B"),
          new Way("B", "<-", "S|T", "-", "B"),
          new Way("B", "-", "UP", "->", "B"),
          new Way("B", "-", "UP", "-", "B"));

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> labels = new HashMap<>();
  private List<String> nodes = new ArrayList<>();
  private List<String> entities = new ArrayList<>();
  private int names;

  private RandomQuery(SplittableRandom random) {
    this.random = random;
  }

  static String write(SplittableRandom random) {
    var query = new RandomQuery(random);
    query.match("MATCH");
    for (int more = random.nextInt(3); more > 0; more--) {
      switch (random.nextInt(5)) {
        case 0, 1 -> query.match("MATCH");
        case 2 -> query.match("OPTIONAL MATCH");
        case 3 -> query.shortest();
        default -> query.with();
      }
    }
    query.finish();
    return query.text.toString();
  }

  private void match(String keyword) {
    text.append(keyword).append(' ');
    String label = node(pick("A", "B"), !nodes.isEmpty() && chance(85));
    for (int links = random.nextInt(nodes.size() > 3 ? 2 : 4); links > 0; links--) {
      String from = label;
      Way way = pick(WAYS.stream().filter(it -> it.from().equals(from)).toList());
      String edge = "e" + names++;
      String length =
          way.from().equals(way.to()) && chance(25) ? pick("*0..1", "*1..2", "*2", "*..3") : "";
      text.append(
          "%s[%s%s%s]%s"
              .formatted(
                  way.left(), edge, chance(92) ? ":" + way.type() : "", length, way.right()));
      if (length.isEmpty()) {
        entities.add(edge);
      }
      label = node(way.to(), chance(12));
    }
    if (chance(75)) {
      text.append(" WHERE ").append(condition()).append(chance(30) ? " AND " + condition() : "");
    }
    text.append('\n');
  }

  private String node(String label, boolean known) {
    String name = known ? pick(nodes) : "n" + names++;
    if (labels.putIfAbsent(name, label) == null) {
      nodes.add(name);
      entities.add(name);
    }
    String own = labels.get(name);
    text.append(
        "(%s%s%s)"
            .formatted(
                name,
                pick(
                    ":" + own,
                    ":" + own,
                    ":" + own,
                    "",
                    "",
                    ":X",
                    ":X:" + own,
                    chance(30) ? ":C" : ""),
                chance(10) ? " {" + pick("id", "n") + ": " + constant() + "}" : ""));
    return own;
  }

  private void shortest() {
    String end = "n" + names++;
    String path = "p" + names++;
    boolean one = chance(50);
    text.append(
        "MATCH %s = %s((%s)-[%s*%s]%s(%s:A))%s\n"
            .formatted(
                path,
                one ? "shortestPath" : "allShortestPaths",
                pick(nodes),
                pick("", ":K", ":R|OF"),
                pick("", "0..", "..2"),
                pick("-", "->"),
                end,
                chance(30) ? " WHERE all(e IN relationships(" + path + ") WHERE e.n > 0)" : ""));
    if (one) {
      text.append(
          "WITH *, length(%s) AS l%s WHERE l%s <> %d\n"
              .formatted(path, path, path, 1 + random.nextInt(3)));
    }
    labels.put(end, "A");
    nodes.add(end);
    entities.add(end);
  }

  private void with() {
    List<String> kept = Stream.of(pick(nodes), pick(nodes)).distinct().toList();
    String list = String.join(", ", kept);
    text.append(
            pick(
                "WITH DISTINCT " + list,
                "WITH " + list + ", count(*) AS c" + names++,
                "WITH %s ORDER BY %s.n%s, %s LIMIT 4"
                    .formatted(list, kept.getFirst(), pick("", " DESC"), list)))
        .append('\n');
    nodes = new ArrayList<>(kept);
    entities = new ArrayList<>(kept);
  }

  private void finish() {
    // Which of 2 and 2.0 stands for both in a group depends on the order of the rows.
    String key = property().replace(".m", ".s");
    String other = pick(entities);
    text.append(
        pick(
            "RETURN " + String.join(", ", entities),
            "RETURN " + key + ", " + other,
            "RETURN DISTINCT " + pick(nodes),
            "RETURN DISTINCT %s AS k, %s AS o ORDER BY k%s, o LIMIT 3"
                .formatted(key, other, pick("", " DESC")),
            "RETURN count(*), count(" + other + ")",
            "RETURN %s, count(DISTINCT %s), min(%s.n)".formatted(key, other, pick(entities)),
            "RETURN %s, count(*), sum(%s.n)".formatted(pick(nodes), other),
            "RETURN %s AS k, %s AS o ORDER BY k%s, o%s LIMIT %d"
                .formatted(
                    key, other, pick("", " DESC"), pick("", " SKIP 1"), 1 + random.nextInt(4)),
            "RETURN %s.n AS k ORDER BY k%s LIMIT 2".formatted(other, pick("", " DESC"))));
  }

  private String condition() {
    String node = pick(nodes);
    return switch (random.nextInt(16)) {
      case 0, 1, 2, 3 ->
          pick(entities) + ".n " + pick("<", "<=", ">", ">=", "=") + " " + constant();
      case 4 -> constant() + pick(" < ", " = ", " <> ") + property();
      case 5 -> property() + pick(" < ", " = ", " >= ") + property();
      case 6 -> property() + pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
      case 7 -> property() + " IN " + pick("$list", "[1, null, 'q', 1]", "[]");
      case 8 -> node + pick(" = ", " <> ", " <> ") + pick(nodes);
      case 9 ->
          pick("", "NOT ")
              + "("
              + node
              + ")-[:"
              + pick("K", "R", "OF")
              + pick("", "*1..2")
              + "]-("
              + pick("", ":X", pick(nodes))
              + ")";
      case 10 -> "id(" + pick(entities) + ") = id(" + pick(entities) + ")";
      case 11 -> "NOT (" + condition() + ")";
      case 12 -> "(" + condition() + " OR " + condition() + ")";
      case 13 -> property() + " STARTS WITH " + pick("$text", "''", "$one");
      case 14 -> "elementId(" + pick(entities) + ") IN [elementId(" + pick(entities) + "), 'x']";
      default -> "COUNT { (" + node + ")<-[:OF]-(b) WHERE b.n >= " + constant() + " } < 2";
    };
  }

  private String property() {
    return pick(entities) + "." + pick("n", "n", "n", "id", "s", "m");
  }

  private String constant() {
    return pick(
        "0",
        "1",
        "2",
        "2",
        "3",
        "2.0",
        "$one",
        "$one",
        "$half",
        "$text",
        "null",
        chance(30) ? "[1]" : "2");
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private String pick(String... items) {
    return pick(List.of(items));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
