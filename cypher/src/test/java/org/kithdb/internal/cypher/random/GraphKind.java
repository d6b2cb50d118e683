package org.kithdb.internal.cypher.random;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.kithdb.BulkLoad;
import org.kithdb.BulkWriter;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.cypher.random.SampleGraph.Edge;
import org.kithdb.internal.cypher.random.SampleGraph.Triple;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Edges.Shape;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** The ways to store a {@link SampleGraph}, which no answer depends on. */
enum GraphKind {
  SCHEMALESS,
  /** With keys and inferred types, as an import leaves it. */
  BULK_LOADED,
  /** With keys, strict types and indexes. */
  DECLARED;

  static final Options TWO_THREADS =
      Options.defaults().withScanThreads(2).withDurability(Durability.UNSYNCED);

  /** Only a bulk load uses the folder, which must be absent or empty. */
  Database create(SampleGraph graph, Path folder) {
    if (this == BULK_LOADED) {
      load(graph, folder);
      Database database = Database.open(folder, TWO_THREADS);
      graph.triples.stream()
          .filter(triple -> triple.shape() == null)
          .forEach(triple -> SampleGraph.createEdges(triple, writer(database)));
      SampleGraph.wear(writer(database));
      return database;
    }
    Database database = Database.inMemory(TWO_THREADS);
    if (this == DECLARED) {
      database.update(tx -> tx.declare(schema(graph, false)));
      database.declare(
          new Index("A", "small"),
          new Index("A", "real"),
          new Index("B", "word"),
          new Index("B", "mixed"),
          new Index(Scope.nodes("X", "colour", "day")),
          new Index(Scope.edges("R", "small")));
    }
    graph.create(writer(database));
    return database;
  }

  private static BiConsumer<String, Map<String, Object>> writer(Database database) {
    return (text, parameters) -> database.update(tx -> tx.query(text, parameters));
  }

  private static List<Declaration> schema(SampleGraph graph, boolean inferred) {
    var id = new Column("id", Type.LONG, false);
    List<Declaration> schema = new ArrayList<>();
    List<Column> ofNodes =
        Field.OF_NODES.stream()
            .filter(field -> inferred || field != Field.RARE)
            .map(field -> field.column(inferred))
            .toList();
    for (SampleGraph.Table table : SampleGraph.TABLES) {
      schema.add(new Nodes(table.label(), id, ofNodes, inferred ? List.of() : List.of("X")));
    }
    List<Column> ofEdges = new ArrayList<>(List.of(id));
    Field.OF_EDGES.forEach(field -> ofEdges.add(field.column(inferred)));
    for (Triple triple : graph.triples) {
      if (triple.shape() != null) {
        schema.add(
            new Edges(
                triple.from().label(),
                triple.type(),
                triple.to().label(),
                triple.shape(),
                ofEdges));
      }
    }
    return schema;
  }

  private static void load(SampleGraph graph, Path folder) {
    try (BulkLoad load = BulkLoad.create(folder, schema(graph, true))) {
      BulkWriter writer = load.writer();
      for (SampleGraph.Table nodes : SampleGraph.TABLES) {
        NodeTable table = load.schema().table(nodes.label());
        load.addRows(table, nodes.size());
        for (int row = 0; row < nodes.size(); row++) {
          fill(writer, table, row, graph.nodes.get(nodes.first() + row));
        }
        load.indexKeys(table);
      }
      for (Triple triple : graph.triples) {
        if (triple.shape() != null) {
          load(triple, load, writer);
        }
      }
      load.commit();
    }
  }

  private static void load(Triple triple, BulkLoad load, BulkWriter writer) {
    Relation relation =
        load.schema().relation(triple.from().label(), triple.type(), triple.to().label());
    for (Edge edge : triple.edges()) {
      int source = edge.source() - triple.from().first();
      int target = edge.target() - triple.to().first();
      int row = source;
      if (triple.shape() == Shape.SINGLE) {
        writer.link(relation, source, target);
      } else {
        row = load.addRows(relation, 1);
        writer.setEnds(relation, row, source, target);
      }
      fill(writer, relation, row, edge.properties());
    }
  }

  private static void fill(BulkWriter writer, Table table, int row, Map<String, Object> values) {
    values.forEach(
        (key, value) -> {
          Property property = table.property(key);
          if (property.type() == Type.INT) {
            writer.setInt(property, row, Math.toIntExact((Long) value));
          } else {
            writer.set(property, row, value);
          }
        });
  }
}
