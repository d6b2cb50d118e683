package org.kithdb.internal.cypher.update;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Creates a pattern's nodes and then its edges, and assigns their variables. */
final class Creation {
  private record NewNode(Variable node, LabelSource labels, Values values) {}

  private record NewEdge(
      Step.NewEdge edge, LabelSource type, UpdateLocation location, Values values) {}

  private record Values(@Nullable Evaluator map, UpdateLocation location) {}

  private final List<NewNode> nodes = new ArrayList<>();
  private final List<NewEdge> edges = new ArrayList<>();
  private final boolean merges;

  Creation(Step.Create step, boolean merges, Compiler compiler) {
    this.merges = merges;
    for (Step.NewNode node : step.nodes()) {
      var labels =
          new LabelSource(
              node.labels(),
              node.dynamicLabels(),
              new UpdateLocation(compiler.source(), node),
              compiler);
      nodes.add(new NewNode(node.node(), labels, values(node.properties(), node, compiler)));
    }
    for (Step.NewEdge edge : step.edges()) {
      var location = new UpdateLocation(compiler.source(), edge);
      edges.add(
          new NewEdge(
              edge,
              LabelSource.ofType(edge.type(), location, compiler),
              location,
              values(edge.properties(), edge, compiler)));
    }
  }

  private static Values values(@Nullable Expr map, Object owner, Compiler compiler) {
    return map == null
        ? new Values(null, new UpdateLocation(compiler.source(), owner))
        : new Values(compiler.expression(map), new UpdateLocation(compiler.source(), map));
  }

  void run(Frame frame) {
    for (NewNode node : nodes) {
      frame.set(node.node(), new NodeRef(create(node, frame)));
    }
    for (NewEdge edge : edges) {
      frame.set(edge.edge().edge(), new EdgeRef(create(edge, frame)));
    }
  }

  private long create(NewNode node, Frame frame) {
    Map<String, ? extends @Nullable Object> values = evaluate(node.values(), frame);
    return createNode(node.labels().labels(frame), values, frame, node.values().location());
  }

  static long createNode(
      List<String> labels,
      Map<String, ? extends @Nullable Object> values,
      Frame frame,
      UpdateLocation location) {
    NodeTable table;
    try {
      table = frame.graph.writer().placeNode(labels);
    } catch (SchemaException refused) {
      throw location.invalidName(refused);
    }
    long id = frame.graph.writer().createBareNode(table, values);
    if (id == Ids.NULL) {
      throw missingKey(table, location);
    }
    frame.graph.wrote();
    frame.changes.nodesCreated++;
    if (!table.name().equals(NodeTable.UNLABELLED)) {
      frame.changes.labelsAdded++;
    }
    for (String label : labels) {
      Editing.setLabel(id, label, true, frame, location);
    }
    PropertyWrites.setAll(id, values, frame, location);
    return id;
  }

  private static QueryException missingKey(NodeTable table, UpdateLocation location) {
    Property key = table.key().orElseThrow();
    return location.misfit(
        "A node with the label %s needs %s for its key, %s, in the pattern that creates it."
            .formatted(
                table.name(), key.type() == Type.LONG ? "an integer" : "a string", key.name()));
  }

  private long create(NewEdge edge, Frame frame) {
    long source = end(edge.edge().source(), frame, edge.location());
    long target = end(edge.edge().target(), frame, edge.location());
    Map<String, ? extends @Nullable Object> values = evaluate(edge.values(), frame);
    long id = createEdge(source, edge.type().type(frame), target, frame, edge.location());
    PropertyWrites.setAll(id, values, frame, edge.values().location());
    return id;
  }

  static long createEdge(
      long source, String type, long target, Frame frame, UpdateLocation location) {
    long id;
    try {
      id = frame.graph.writer().createEdge(source, type, target, Map.of());
    } catch (SchemaException refused) {
      throw location.invalidName(refused);
    }
    frame.graph.wrote();
    frame.changes.edgesCreated++;
    return id;
  }

  private static long end(Variable variable, Frame frame, UpdateLocation location) {
    if (!(frame.get(variable) instanceof NodeRef(long node))) {
      throw location.error(
          QueryException.Kind.SEMANTIC,
          "MissingNode",
          "A relationship needs a node at each end, and %s holds none. Filter such rows out first."
              .formatted(variable));
    }
    frame.graph.requireLive(node);
    return node;
  }

  private Map<String, ? extends @Nullable Object> evaluate(Values values, Frame frame) {
    Evaluator map = values.map();
    if (map == null) {
      return Map.of();
    }
    Map<String, ? extends @Nullable Object> given =
        PropertyWrites.asMap(map.eval(frame), frame.graph, values.location());
    if (merges) {
      given.forEach(
          (key, value) -> {
            if (value == null || (value instanceof Double number && number.isNaN())) {
              throw values
                  .location()
                  .error(
                      QueryException.Kind.SEMANTIC,
                      "MergeReadOwnWrites",
                      "MERGE could never find this again, because %s is %s. Give it a value, or SET it afterwards."
                          .formatted(key, value));
            }
          });
    }
    return given;
  }
}
