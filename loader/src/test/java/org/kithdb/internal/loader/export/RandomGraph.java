package org.kithdb.internal.loader.export;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.WriteTx;
import org.kithdb.query.CalendarDuration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/** Makes a small graph with every kind of table, and with names and values that are easily lost. */
final class RandomGraph {
  /** A property that tells the nodes apart, even those with no key. */
  static final String SERIAL = "serial";

  private static final List<String> NAMES =
      List.of(
          "name",
          "Name",
          " name ",
          "a,b",
          "a;b",
          "a|b",
          "a\\b",
          "a\"b",
          "a\nb",
          "a/b",
          "n:int",
          ":ID",
          ":LABEL",
          "x:END_ID",
          "no",
          "null",
          "007",
          "#",
          "é",
          "- x",
          "from",
          "label");
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "007",
          "7",
          "1,5",
          "true",
          "null",
          "NaN",
          "2020-01-31",
          "\"",
          ",",
          ";",
          "|",
          "\t",
          "\n",
          "\r\n",
          "\r",
          "\\",
          "=1",
          "#",
          "[1]",
          "é",
          "😀",
          "\0",
          "\uFEFF",
          "\u2028");

  private final Random random;
  private final WriteTx tx;
  private final Map<String, List<Node>> nodes = new HashMap<>();
  private int serial;

  RandomGraph(long seed, WriteTx tx) {
    random = new Random(seed);
    this.tx = tx;
  }

  void create() {
    List<String> labels = names(3);
    String numbered = labels.get(0) + "N";
    String named = labels.get(1) + "S";
    String keyless = "K" + labels.get(2);
    tx.declare(
        withColumns(Nodes.of(numbered).key("id", Type.LONG)),
        withColumns(Nodes.of(named).key("id", Type.STRING)),
        withColumns(Nodes.of(keyless)),
        withColumns(Edges.of(numbered, "MIXED", named)),
        withColumns(Edges.of(named, "MIXED", keyless)),
        withColumns(Edges.of(keyless, "MIXED", numbered)),
        withColumns(Edges.of(keyless, "OWNER", numbered).single()),
        withColumns(Edges.of(named, "PEER", named).undirected()),
        Edges.of(keyless, pick(NAMES), keyless),
        DerivedCount.of(
            "owned", Pattern.node("a", keyless).and("b", numbered).edge("a", "OWNER", "b"), "b"),
        new Index(named, SERIAL),
        new Unique(keyless, SERIAL));
    addNodes(numbered, Type.LONG);
    addNodes(named, Type.STRING);
    addNodes(keyless, null);
    tx.schema().relations().forEach(this::addEdges);
    for (String label : List.of(numbered, named, keyless)) {
      nodes.get(label).stream().filter(_ -> random.nextInt(8) == 0).forEach(tx::delete);
    }
  }

  private Nodes withColumns(Nodes table) {
    List<String> names = names(Type.values().length + 1);
    for (Type type : Type.values()) {
      table = table.property(names.removeLast(), type);
    }
    for (String label : names(random.nextInt(4))) {
      table = table.extraLabel(label);
    }
    return table.dictionary(names.removeLast()).property(SERIAL, Type.INT);
  }

  private Edges withColumns(Edges relation) {
    for (String name : names(random.nextInt(6))) {
      relation = relation.property(name, pick(List.of(Type.values())));
    }
    return relation;
  }

  private void addNodes(String label, Type keyType) {
    Set<Object> keys = new LinkedHashSet<>();
    for (int i = random.nextInt(10); i > 0; i--) {
      keys.add(keyType == null ? i : value(keyType, 0));
    }
    nodes.put(label, new ArrayList<>());
    for (Object key : keys) {
      Node node = tx.createNode(label, keyType == null ? Map.of() : Map.of("id", key));
      fill(node);
      tx.setProperty(node, SERIAL, serial++);
      node.table().labels().forEach(extra -> tx.setLabel(extra, node.row(), random.nextBoolean()));
      nodes.get(label).add(node);
    }
  }

  private void addEdges(Relation relation) {
    List<Node> targets = nodes.get(relation.target().name());
    int most = targets.isEmpty() ? 0 : relation.type().equals("OWNER") ? 1 : 4;
    for (Node source : nodes.get(relation.source().name())) {
      for (int i = random.nextInt(most + 1); i > 0; i--) {
        fill(tx.createEdge(source, relation.type(), pick(targets)));
      }
    }
  }

  private void fill(Entity entity) {
    for (Property property : entity.table().properties()) {
      if (NAMES.contains(property.name()) && random.nextInt(4) > 0) {
        tx.set(property, entity.row(), value(property.type(), 0));
      }
    }
  }

  private Object value(Type type, int depth) {
    return switch (type) {
      case BOOLEAN -> random.nextBoolean();
      case INT -> oneOf(0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, random.nextInt());
      case LONG -> oneOf(0L, 1L, 7L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong());
      case DOUBLE ->
          oneOf(
              -0.0,
              1.234,
              Double.NaN,
              Double.NEGATIVE_INFINITY,
              Double.POSITIVE_INFINITY,
              Double.MIN_VALUE,
              Double.MAX_VALUE,
              random.nextGaussian());
      case DATE -> LocalDate.ofEpochDay(random.nextInt() >> oneOf(8, 16));
      case DATETIME -> Instant.ofEpochMilli(oneOf(0L, random.nextLong() >> oneOf(12, 22)));
      case STRING -> pick(TEXTS) + (random.nextBoolean() ? "" : pick(TEXTS) + pick(TEXTS));
      case LIST ->
          Stream.generate(() -> random.nextInt(8) == 0 ? null : value(Type.ANY, depth + 1))
              .limit(depth > 2 ? 0 : random.nextInt(4))
              .toList();
      case ANY -> random.nextInt(4) == 0 ? otherTime() : value(pick(List.of(Type.values())), depth);
    };
  }

  private Object otherTime() {
    var zone = ZoneId.of(oneOf("Z", "UTC", "-02:05:07", "Europe/Stockholm"));
    ZonedDateTime time =
        Instant.ofEpochSecond(random.nextLong() >> oneOf(12, 32), 1 + random.nextInt(999))
            .atZone(zone);
    return oneOf(
        time,
        time.toLocalTime(),
        time.toLocalDateTime(),
        time.toOffsetDateTime().toOffsetTime(),
        CalendarDuration.of(
            random.nextLong() >> oneOf(0, 58),
            random.nextInt(3) - 1,
            random.nextLong() >> oneOf(1, 62),
            random.nextInt()));
  }

  private List<String> names(int count) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return new ArrayList<>(names.subList(0, count));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private <T> T oneOf(T... choices) {
    return pick(Arrays.asList(choices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
