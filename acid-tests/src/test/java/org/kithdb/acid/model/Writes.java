package org.kithdb.acid.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.acid.model.Model.Slot;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

/** Makes up changes to nodes and edges. Most are Cypher, and some use Java's names. */
final class Writes {
  private static final int MOST_ITEMS = 500;
  private static final int BUSY_EDGES = 1100;
  private static final String NODE = "MATCH (x) WHERE id(x) = $id ";
  private static final String EDGE = "MATCH ()-[x]->() WHERE id(x) = $id ";

  private final Samples samples;

  Writes(Samples samples) {
    this.samples = samples;
  }

  Change next(Model model) {
    List<Long> nodes = model.ids(Item::isNode);
    if (nodes.isEmpty()) {
      return createNodes(model, 80);
    }
    if (model.items.size() > MOST_ITEMS && samples.chance(30)) {
      return deleteMany(model);
    }
    long any = samples.oneOf(List.copyOf(model.items.keySet()));
    return switch (samples.below(14)) {
      case 0, 1 -> createNodes(model, samples.chance(20) ? 75 : 1 + samples.below(4));
      case 2, 3, 4 -> createEdges(model, nodes, samples.chance(8) ? 70 : 1 + samples.below(6));
      case 5, 6, 7 -> set(model, any);
      case 8 -> replaceValues(model, any);
      case 9, 10 -> setLabel(samples.oneOf(nodes), model);
      case 11 -> setOnAll();
      case 12 -> merge(model);
      default -> delete(model, any);
    };
  }

  /** So many edges of one triple that, if they are shared, the commit moves them. */
  Change createBusyEdges(Model model) {
    return createEdges(model, List.of(samples.oneOf(model.ids(Item::isNode))), BUSY_EDGES);
  }

  private Change createNodes(Model model, int count) {
    List<String> labels =
        Stream.generate(samples.labels::pick)
            .limit(samples.oneOf(List.of(0, 1, 1, 1, 2, 2, 3)))
            .distinct()
            .toList();
    List<Map<String, Object>> rows = rows(model, Item.node(labels), count);
    return Change.creating(
        "UNWIND range(0, size($rows) - 1) AS i WITH i, $rows[i] AS row CREATE (x%s %s) RETURN i, id(x)"
            .formatted(
                labels.stream().map(label -> ":" + label).collect(Collectors.joining()),
                fields(rows)),
        Map.of("rows", rows),
        rows.stream().map(Item.node(labels)::withAll).toList());
  }

  private Change createEdges(Model model, List<Long> nodes, int count) {
    String type = samples.types.pick();
    List<Map<String, Object>> rows = rows(model, Item.edge(0, type, 0), count);
    List<Item> edges =
        rows.stream()
            .map(row -> Item.edge(samples.oneOf(nodes), type, samples.oneOf(nodes)).withAll(row))
            .toList();
    return Change.creating(
        ("UNWIND range(0, size($rows) - 1) AS i WITH i, $rows[i] AS row, $from[i] AS s, $to[i] AS t"
                + " MATCH (a) WHERE id(a) = s MATCH (b) WHERE id(b) = t CREATE (a)-[x:%s %s]->(b) RETURN i, id(x)")
            .formatted(type, fields(rows)),
        Map.of(
            "rows",
            rows,
            "from",
            edges.stream().map(Item::source).toList(),
            "to",
            edges.stream().map(Item::target).toList()),
        edges);
  }

  private static String fields(List<Map<String, Object>> rows) {
    return rows.stream()
        .flatMap(row -> row.keySet().stream())
        .distinct()
        .map(key -> key + ": row." + key)
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Similar values for each, which mostly suit what is declared for its labels or type. */
  private List<Map<String, Object>> rows(Model model, Item like, int count) {
    List<String> keys = Stream.generate(samples.keys::pick).limit(samples.below(5)).toList();
    var rows = new ArrayList<Map<String, Object>>();
    while (rows.size() < count) {
      var row = new TreeMap<String, Object>();
      keys.stream()
          .filter(_ -> samples.chance(95))
          .forEach(key -> row.put(key, samples.value(key)));
      for (String name : like.names()) {
        var owner = new Owner(name, like.isNode());
        if (count > 2) {
          row.entrySet()
              .removeIf(
                  it ->
                      !Samples.fits(
                          model.types.getOrDefault(new Slot(owner, it.getKey()), Type.ANY),
                          it.getValue()));
        }
        if (model.primaryKeys.containsKey(owner)) {
          row.put(model.primaryKeys.get(owner), samples.serial());
        }
      }
      row.put(Samples.SERIAL, samples.serial());
      rows.add(row);
    }
    return rows;
  }

  private Change set(Model model, long id) {
    String key = samples.chance(10) ? Samples.SERIAL : samples.keys.pick();
    Object value = samples.chance(25) ? null : samples.value(key);
    Consumer<Model> effect = it -> it.items.put(id, it.item(id).with(key, value));
    if (samples.chance(30)) {
      Object given =
          value instanceof Long number && number == number.intValue()
              ? (Object) number.intValue()
              : value;
      return Change.ofJava(
          "setProperty(%d, %s, %s)".formatted(id, key, given),
          tx -> tx.setProperty(entity(tx, id), key, given),
          Change.accepted(effect));
    }
    return value == null
        ? Change.ofCypher(match(model, id) + "REMOVE x." + key, Map.of("id", id), effect)
        : Change.ofCypher(
            match(model, id) + "SET x." + key + " = $v", Map.of("id", id, "v", value), effect);
  }

  private Change replaceValues(Model model, long id) {
    Map<String, Object> values = rows(model, model.item(id), 1).getFirst();
    boolean adds = samples.chance(50);
    return Change.ofCypher(
        match(model, id) + (adds ? "SET x += $v" : "SET x = $v"),
        Map.of("id", id, "v", values),
        it -> it.items.put(id, (adds ? it.item(id) : it.item(id).withoutValues()).withAll(values)));
  }

  private Change setLabel(long id, Model model) {
    List<String> borne = List.copyOf(model.item(id).names());
    boolean present = borne.isEmpty() || samples.chance(55);
    String label = present ? samples.labels.pick() : samples.oneOf(borne);
    Consumer<Model> effect = it -> it.items.put(id, it.item(id).named(label, present));
    if (samples.chance(30)) {
      BiConsumer<WriteTx, Node> set =
          present
              ? (tx, node) -> tx.addLabel(node, label)
              : (tx, node) -> tx.removeLabel(node, label);
      return Change.ofJava(
          "setLabel(%d, %s, %s)".formatted(id, label, present),
          tx -> set.accept(tx, tx.node(id).orElseThrow()),
          Change.accepted(effect));
    }
    return Change.ofCypher(
        NODE + (present ? "SET x:" : "REMOVE x:") + label, Map.of("id", id), effect);
  }

  private Change setOnAll() {
    Owner owner = samples.owner();
    Predicate<Item> owned = item -> item.belongsTo(owner);
    if (owner.isLabel() && samples.chance(40)) {
      String label = samples.labels.pick();
      boolean present = samples.chance(60);
      return Change.ofCypher(
          match(owner) + (present ? "SET x:" : "REMOVE x:") + label,
          Map.of(),
          it -> it.change(owned, item -> item.named(label, present)));
    }
    String key = samples.keys.pick();
    Object value = samples.value(key);
    return Change.ofCypher(
        match(owner) + "SET x." + key + " = $v",
        Map.of("v", value),
        it -> it.change(owned, item -> item.with(key, value)));
  }

  private Change merge(Model model) {
    Owner owner = Owner.label(samples.labels.pick());
    String key = samples.keys.pick();
    Object value = samples.value(key);
    long serial = samples.serial();
    List<Long> found =
        model.ids(item -> item.belongsTo(owner) && Comparison.holds(item, key, value));
    String query = "MERGE (x:%s {%s: $v}) RETURN %d AS i, id(x)".formatted(owner, key, serial);
    if (found.isEmpty()) {
      return Change.creating(
          query, Map.of("v", value), List.of(Item.node(List.of(owner.name())).with(key, value)));
    }
    return Change.ofJava(
        query + " " + value,
        tx ->
            assertThat(tx.query(query, Map.of("v", value)).column("id(x)"))
                .containsExactlyInAnyOrderElementsOf(found),
        _ -> Verdict.ACCEPT);
  }

  private Change delete(Model model, long id) {
    Consumer<Model> effect = it -> it.delete(List.of(id));
    return samples.chance(30)
        ? Change.ofJava(
            "delete(" + id + ")", tx -> tx.delete(entity(tx, id)), Change.accepted(effect))
        : Change.ofCypher(match(model, id) + "DETACH DELETE x", Map.of("id", id), effect);
  }

  private Change deleteMany(Model model) {
    boolean nodes = model.ids(Item::isNode).size() * 2 > model.items.size();
    List<Long> ids = model.ids(item -> item.isNode() == nodes && samples.chance(40));
    return Change.ofCypher(
        (nodes ? "MATCH (x)" : "MATCH ()-[x]->()") + " WHERE id(x) IN $ids DETACH DELETE x",
        Map.of("ids", ids),
        it -> it.delete(ids));
  }

  private static String match(Model model, long id) {
    return model.item(id).isNode() ? NODE : EDGE;
  }

  static String match(Owner owner) {
    return "MATCH " + pattern(owner) + " ";
  }

  static String pattern(Owner owner) {
    return (owner.isLabel() ? "(x:%s)" : "()-[x:%s]->()").formatted(owner);
  }

  static Entity entity(ReadTx tx, long id) {
    return tx.node(id).<Entity>map(node -> node).or(() -> tx.edge(id)).orElseThrow();
  }
}
