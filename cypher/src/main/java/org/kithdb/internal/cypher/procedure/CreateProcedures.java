package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.column;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;
import static org.kithdb.internal.cypher.routine.FrameProcedure.writing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.update.GraphEdits;

/** The procedures of {@code apoc.create}, which take labels, types and keys as values. */
final class CreateProcedures {
  private CreateProcedures() {}

  static List<Callable> all() {
    return List.of(
        writing(
            "apoc.create.node(labels LIST, props MAP) (node NODE)",
            it -> createNodes(it, List.of(it.map(1)))),
        writing(
            "apoc.create.nodes(labels LIST, props LIST) (node NODE)",
            it -> createNodes(it, it.maps(1))),
        writing(
            "apoc.create.relationship(from NODE, relType STRING, props MAP, to NODE) (rel EDGE)",
            CreateProcedures::createEdge),
        writing(
            "apoc.create.addLabels(nodes ANY, labels LIST) (node NODE)",
            it -> each(it, ValueType.NODE, node -> edits(it).setLabels(node, it.strings(1), true))),
        writing(
            "apoc.create.removeLabels(nodes ANY, labels LIST) (node NODE)",
            it ->
                each(it, ValueType.NODE, node -> edits(it).setLabels(node, it.strings(1), false))),
        writing(
            "apoc.create.setLabels(nodes ANY, labels LIST) (node NODE)",
            it -> each(it, ValueType.NODE, node -> replaceLabels(node, it))),
        writing(
            "apoc.create.setProperty(nodes ANY, key STRING, value ANY) (node NODE)",
            it -> set(it, ValueType.NODE, List.of(it.string(1)), row(it.get(2)))),
        writing(
            "apoc.create.setRelProperty(rels ANY, key STRING, value ANY) (rel EDGE)",
            it -> set(it, ValueType.EDGE, List.of(it.string(1)), row(it.get(2)))),
        writing(
            "apoc.create.setProperties(nodes ANY, keys LIST, values LIST) (node NODE)",
            it -> set(it, ValueType.NODE, it.strings(1), it.list(2))),
        writing(
            "apoc.create.setRelProperties(rels ANY, keys LIST, values LIST) (rel EDGE)",
            it -> set(it, ValueType.EDGE, it.strings(1), it.list(2))),
        writing(
            "apoc.create.removeProperties(nodes ANY, keys LIST) (node NODE)",
            it -> remove(it, ValueType.NODE)),
        writing(
            "apoc.create.removeRelProperties(rels ANY, keys LIST) (rel EDGE)",
            it -> remove(it, ValueType.EDGE)));
  }

  private static GraphEdits edits(Invocation call) {
    return new GraphEdits(call.frame);
  }

  private static List<List<@Nullable Object>> createNodes(
      Invocation call, List<Map<String, @Nullable Object>> properties) {
    List<String> labels = call.strings(0);
    List<NodeRef> nodes = new ArrayList<>();
    for (Map<String, @Nullable Object> each : properties) {
      nodes.add(new NodeRef(edits(call).createNode(labels, each)));
    }
    return column(nodes);
  }

  private static List<List<@Nullable Object>> createEdge(Invocation call) {
    long edge = edits(call).createEdge(call.node(0), call.string(1), call.node(3), call.map(2));
    return List.of(row(new EdgeRef(edge)));
  }

  private static void replaceLabels(long node, Invocation call) {
    List<String> labels = call.strings(1);
    List<String> others = new ArrayList<>(call.graph.labels(node));
    others.removeAll(Set.copyOf(labels));
    edits(call).setLabels(node, others, false);
    edits(call).setLabels(node, labels, true);
  }

  private static List<List<@Nullable Object>> remove(Invocation call, ValueType type) {
    List<String> keys = call.strings(1);
    return set(call, type, keys, Arrays.asList(new Object[keys.size()]));
  }

  private static List<List<@Nullable Object>> set(
      Invocation call, ValueType type, List<String> keys, List<?> values) {
    Map<String, @Nullable Object> properties = call.zip(keys, values);
    return each(call, type, id -> edits(call).setProperties(id, properties));
  }

  /** Changes what the first argument names, and gives a row for each. */
  private static List<List<@Nullable Object>> each(
      Invocation call, ValueType type, LongConsumer change) {
    List<Object> changed = new ArrayList<>();
    for (long id : call.entities(call.get(0), type)) {
      change.accept(id);
      changed.add(type == ValueType.NODE ? new NodeRef(id) : new EdgeRef(id));
    }
    return column(changed);
  }
}
