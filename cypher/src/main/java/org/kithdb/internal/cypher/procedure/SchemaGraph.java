package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.procedure.Connections.Triple;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.show.SchemaEntries;
import org.kithdb.internal.graph.Census;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/**
 * The procedures that draw a schema as a graph, with a node for each label, or count its parts. The
 * nodes and the edges are only copies, and have negative ids.
 */
final class SchemaGraph {
  private static final String COLUMNS = " (nodes LIST, relationships LIST)";

  private SchemaGraph() {}

  static List<Callable> all() {
    return List.of(
        reading("db.schema.visualization()" + COLUMNS, SchemaGraph::withRules),
        reading("apoc.meta.graph(config? MAP)" + COLUMNS, SchemaGraph::withCounts),
        reading("apoc.meta.subGraph(config MAP)" + COLUMNS, SchemaGraph::withCounts),
        reading(
            "apoc.meta.stats() (labelCount INTEGER, relTypeCount INTEGER, propertyKeyCount INTEGER,"
                + " nodeCount INTEGER, relCount INTEGER, labels MAP, relTypes MAP,"
                + " relTypesCount MAP, stats MAP)",
            SchemaGraph::stats));
  }

  private static List<List<@Nullable Object>> withRules(Invocation call) {
    List<SchemaEntries.Entry> indexes = SchemaEntries.indexes(call.graph.tx);
    List<SchemaEntries.Entry> constraints = SchemaEntries.constraints(call.graph.tx);
    return draw(
        call.graph,
        Selection.EVERYTHING,
        new Connections(call.frame, Contents.ALL),
        label ->
            Map.of(
                "name",
                label,
                "indexes",
                indexes.stream()
                    .filter(it -> it.covers(false, label) && !it.ownedByConstraint())
                    .map(it -> String.join(",", it.properties()))
                    .toList(),
                "constraints",
                constraints.stream()
                    .filter(it -> it.covers(false, label))
                    .map(SchemaEntries.Entry::statement)
                    .toList()),
        triple -> Map.of("name", triple.type()));
  }

  private static List<List<@Nullable Object>> withCounts(Invocation call) {
    var selection = Selection.of(call.config(0));
    var connections = new Connections(call.frame, selection.edges());
    Map<String, Long> typeCounts = Contents.typeCounts(call.graph);
    return draw(
        call.graph,
        selection,
        connections,
        label -> Map.of("name", label, "count", Contents.count(call.graph, label)),
        triple ->
            Map.of(
                "type", triple.type(),
                "count", typeCounts.getOrDefault(triple.type(), 0L),
                "out", connections.count(triple.source(), triple.type(), ""),
                "in", connections.count("", triple.type(), triple.target())));
  }

  private static List<List<@Nullable Object>> draw(
      Graph graph,
      Selection selection,
      Connections connections,
      Function<String, Map<String, Object>> ofLabel,
      Function<Triple, Map<String, Object>> ofTriple) {
    Map<String, NodeValue> nodes = new LinkedHashMap<>();
    for (String label : Contents.labelCounts(graph).keySet()) {
      if (selection.labels().test(label)) {
        nodes.put(label, new NodeValue(-1L - nodes.size(), List.of(label), ofLabel.apply(label)));
      }
    }
    List<EdgeValue> edges = new ArrayList<>();
    for (Triple triple : connections.triples()) {
      NodeValue source = nodes.get(triple.source());
      NodeValue target = nodes.get(triple.target());
      if (source != null && target != null && selection.types().test(triple.type())) {
        long id = -1L - nodes.size() - edges.size();
        edges.add(
            new EdgeValue(id, triple.type(), source.id(), target.id(), ofTriple.apply(triple)));
      }
    }
    return List.of(row(List.copyOf(nodes.values()), edges));
  }

  private static List<List<@Nullable Object>> stats(Invocation call) {
    Map<String, Long> labels = Contents.labelCounts(call.graph);
    Map<String, Long> types = Contents.typeCounts(call.graph);
    var connections = new Connections(call.frame, Contents.ALL);
    Map<String, Long> patterns = new LinkedHashMap<>();
    for (Triple it : connections.triples()) {
      if (!it.hasBothLabels()) {
        patterns.put(
            "%s-[:%s]->%s".formatted(pattern(it.source()), it.type(), pattern(it.target())),
            connections.count(it.source(), it.type(), it.target()));
      }
    }
    Map<String, Object> stats = new LinkedHashMap<>();
    stats.put("labelCount", (long) labels.size());
    stats.put("relTypeCount", (long) types.size());
    stats.put("propertyKeyCount", call.graph.schema.keyNames().distinct().count());
    stats.put("nodeCount", Census.nodeCount(call.graph.tx));
    stats.put("relCount", Census.edgeCount(call.graph.tx));
    stats.put("labels", labels);
    stats.put("relTypes", patterns);
    List<@Nullable Object> row = new ArrayList<>(stats.values());
    row.add(types);
    row.add(stats);
    return List.of(row);
  }

  private static String pattern(String label) {
    return label.isEmpty() ? "()" : "(:" + label + ")";
  }
}
