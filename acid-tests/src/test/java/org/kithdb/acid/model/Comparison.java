package org.kithdb.acid.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.EdgeCursor;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.acid.model.Model.Condition;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** Asserts that a transaction sees what a model holds, by each of the three ways to read it. */
final class Comparison {
  private static final int SEARCHES = 2;
  private static final int STALE_IDS_IN_CYPHER = 20;

  private final ReadTx tx;
  private final Model model;
  private final Samples samples;

  private Comparison(ReadTx tx, Model model, Samples samples) {
    this.tx = tx;
    this.model = model;
    this.samples = samples;
  }

  /** Each table's properties, under the names that they have at the time of the call. */
  static Map<Table, Map<String, Property>> handles(Schema schema) {
    return Stream.<Table>concat(schema.tables().stream(), schema.relations().stream())
        .collect(
            Collectors.toMap(
                table -> table,
                table ->
                    table.properties().stream()
                        .collect(Collectors.toMap(Property::name, it -> it))));
  }

  static void assertSame(ReadTx tx, Model model, Samples samples) {
    assertSame(tx, handles(tx.schema()), model, samples);
  }

  static void assertSame(
      ReadTx tx, Map<Table, Map<String, Property>> handles, Model model, Samples samples) {
    var comparison = new Comparison(tx, model, samples);
    comparison.byName();
    comparison.byHandle(handles);
    comparison.byCypher();
    comparison.staleIds();
    for (int i = 0; i < SEARCHES; i++) {
      comparison.search(samples.owner(), samples.keys.pick());
    }
    for (Condition condition : model.conditions.values()) {
      if (samples.chance(50)) {
        comparison.search(condition.owner(), condition.keys().getFirst());
      }
    }
    model.primaryKeys.forEach(comparison::byKey);
  }

  static boolean holds(Item item, String key, Object value) {
    Object held = item.values().get(key);
    return held != null && Samples.canonical(held).equals(Samples.canonical(value));
  }

  private void same(
      long id, Collection<String> names, long source, long target, Map<String, Object> values) {
    Item item = model.item(id);
    expect(
        id,
        List.of(names.stream().sorted().toList(), source, target, item.shownAll(values)),
        List.of(
            List.copyOf(item.names()), item.source(), item.target(), item.shownAll(item.values())));
  }

  /** Far cheaper than a described assertion, of which a run would make millions. */
  private static void expect(Object subject, @Nullable Object found, @Nullable Object expected) {
    if (!Objects.equals(found, expected)) {
      assertThat(found).as("%s", subject).isEqualTo(expected);
    }
  }

  private void byName() {
    var out = new HashMap<Long, List<Long>>();
    var in = new HashMap<Long, List<Long>>();
    for (long id : model.ids(item -> !item.isNode())) {
      Edge edge = tx.edge(id).orElseThrow();
      same(id, List.of(edge.type()), edge.source().id(), edge.target().id(), edge.properties());
      out.computeIfAbsent(edge.source().id(), _ -> new ArrayList<>()).add(id);
      in.computeIfAbsent(edge.target().id(), _ -> new ArrayList<>()).add(id);
    }
    for (long id : model.ids(Item::isNode)) {
      Node node = tx.node(id).orElseThrow();
      same(id, node.labels(), Item.NO_END, Item.NO_END, node.properties());
      expect(node, ids(node.edges(Direction.OUT).stream()), out.getOrDefault(id, List.of()));
      expect(node, ids(node.edges(Direction.IN).stream()), in.getOrDefault(id, List.of()));
    }
    assertThat(
            tx.schema().declarations().stream()
                .filter(Rule.class::isInstance)
                .map(it -> ((Rule) it).name()))
        .containsExactlyInAnyOrderElementsOf(model.conditions.keySet());
  }

  private void byHandle(Map<Table, Map<String, Property>> handles) {
    Schema schema = tx.schema();
    int nodes = model.ids(Item::isNode).size();
    expect("nodes", schema.tables().stream().mapToInt(tx::count).sum(), nodes);
    expect(
        "edges", schema.relations().stream().mapToInt(tx::count).sum(), model.items.size() - nodes);
    model.items.forEach(
        (id, item) -> {
          Entity entity = Writes.entity(tx, id);
          handles
              .get(entity.table())
              .forEach((key, property) -> byHandle(key, property, entity.row(), item));
          if (entity instanceof Edge edge) {
            byCursor(edge);
          }
        });
  }

  private void byHandle(String key, Property property, int row, Item item) {
    Object value = item.values().get(key);
    expect(property, item.shown(tx.get(property, row)), item.shown(value));
    expect(property, tx.isNull(property, row), value == null);
    Type type = property.type();
    if (value == null
        || !Samples.fits(type, value)
        || (item.mayBeFloats() && value instanceof Number)) {
      return;
    }
    switch (value) {
      case Long number when type == Type.INT ->
          expect(property, (long) tx.getInt(property, row), number);
      case Long number when type != Type.DOUBLE ->
          expect(property, tx.getLong(property, row), number);
      case Double number -> expect(property, tx.getDouble(property, row), number);
      case Boolean flag -> expect(property, tx.getBoolean(property, row), flag);
      case String text -> expect(property, tx.getString(property, row), text);
      case LocalDate date -> expect(property, (long) tx.getInt(property, row), date.toEpochDay());
      case ZonedDateTime time ->
          expect(property, tx.getLong(property, row), time.toInstant().toEpochMilli());
      default -> {}
    }
  }

  private void byCursor(Edge edge) {
    Relation relation = edge.table();
    int source = edge.source().row();
    int target = edge.target().row();
    expect(
        edge,
        List.of(tx.source(relation, edge.row()), tx.target(relation, edge.row())),
        List.of(source, target));
    if (samples.chance(10)) {
      expect(edge, timesListed(relation.out(), source, target, edge.row()), 1);
      expect(edge, timesListed(relation.in(), target, source, edge.row()), 1);
    }
  }

  private int timesListed(Adjacency adjacency, int node, int neighbour, int edge) {
    int times = 0;
    EdgeCursor cursor = tx.cursor(adjacency);
    for (cursor.seek(node); cursor.next(); ) {
      times += cursor.neighbour() == neighbour && cursor.edge() == edge ? 1 : 0;
    }
    return times;
  }

  private void byCypher() {
    var ids = new ArrayList<Long>();
    for (Object found : tx.query("MATCH (x) RETURN x").column("x")) {
      var node = (NodeValue) found;
      same(node.id(), node.labels(), Item.NO_END, Item.NO_END, node.properties());
      ids.add(node.id());
    }
    for (Object found : tx.query("MATCH ()-[x]->() RETURN x").column("x")) {
      var edge = (EdgeValue) found;
      same(edge.id(), List.of(edge.type()), edge.source(), edge.target(), edge.properties());
      ids.add(edge.id());
    }
    expect("all ids", ids.stream().sorted().toList(), List.copyOf(model.items.keySet()));
  }

  private void staleIds() {
    for (long id : model.stale) {
      expect(id, tx.node(id).isPresent() || tx.edge(id).isPresent(), false);
    }
    List<Long> latest =
        model.stale.stream().skip(Math.max(0, model.stale.size() - STALE_IDS_IN_CYPHER)).toList();
    finds("MATCH (x) WHERE id(x) IN $v", latest, _ -> false);
    finds("MATCH ()-[x]->() WHERE id(x) IN $v", latest, _ -> false);
  }

  private void search(Owner owner, String key) {
    List<Item> owned = model.of(owner);
    Object value =
        owned.isEmpty()
            ? samples.value(key)
            : samples.oneOf(owned).values().getOrDefault(key, samples.value(key));
    String match = Writes.match(owner);
    Predicate<Item> equal = item -> item.belongsTo(owner) && holds(item, key, value);
    Predicate<Item> small =
        item ->
            item.belongsTo(owner)
                && item.values().get(key) instanceof Number number
                && number.doubleValue() <= 9;

    expect(
        match,
        tx.query(match + "RETURN count(*)").rows().getFirst().getFirst(),
        (long) owned.size());
    finds(match + "WHERE x." + key + " = $v", value, equal);
    finds(match + "WHERE x." + key + " <= $v", 9L, small);
    finds(
        match + "WHERE x." + key + " IS NULL",
        0L,
        item -> item.belongsTo(owner) && !item.values().containsKey(key));
    for (List<Object> row : tx.query(match + "RETURN id(x), x." + key).rows()) {
      Item item = model.item((Long) row.getFirst());
      expect(match + key, item.shown(row.getLast()), item.shown(item.values().get(key)));
    }
    if (owner.isLabel()) {
      String label = owner.name();
      var type = Owner.type(samples.types.pick());
      finds(
          "MATCH (:%s)<-[x:%s]-()".formatted(label, type),
          0L,
          item -> item.belongsTo(type) && model.item(item.target()).belongsTo(owner));
      finds(
          "MATCH (:%s)-[x]->()".formatted(label),
          0L,
          item -> !item.isNode() && model.item(item.source()).belongsTo(owner));
      expect(label, ids(tx.nodes(label)), model.ids(item -> item.belongsTo(owner)));
      expect(
          List.of(label, key, value),
          ids(tx.findNodes(label, key, value).stream()),
          model.ids(equal));
      expect(
          List.of(label, key),
          ids(tx.findNodesBetween(label, key, null, 9).stream()),
          model.ids(small));
    }
  }

  private void byKey(Owner owner, String key) {
    for (long id : model.ids(item -> item.belongsTo(owner))) {
      expect(
          owner,
          tx.findNode(owner.name(), model.item(id).values().get(key)).map(Node::id),
          Optional.of(id));
    }
  }

  private void finds(String match, Object parameter, Predicate<Item> expected) {
    List<Object> found =
        tx.query(match + " RETURN id(x) AS id", Map.of("v", parameter)).column("id");
    expect(List.of(match, parameter), found.stream().sorted().toList(), model.ids(expected));
  }

  private static List<Long> ids(Stream<? extends Entity> entities) {
    return entities.map(Entity::id).sorted().toList();
  }
}
