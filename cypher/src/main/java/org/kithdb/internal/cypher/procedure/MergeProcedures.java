package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.column;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;
import static org.kithdb.internal.cypher.routine.FrameProcedure.writing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.update.GraphEdits;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.internal.index.ValueIndex;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.schema.NodeTable;

/** The procedures of {@code apoc.merge}: MERGE, with labels, types and keys as values. */
final class MergeProcedures {
  private static final String OF_NODE =
      "(labels LIST, identProps MAP, onCreateProps? MAP, onMatchProps? MAP) (node NODE)";
  private static final String OF_EDGE =
      "(startNode NODE, relType STRING, identProps MAP, onCreateProps MAP, endNode NODE,"
          + " onMatchProps? MAP) (rel EDGE)";

  private static final long ROW_BYTES = 96;

  private MergeProcedures() {}

  static List<Callable> all() {
    // The planner keeps every write apart from the reads around it, which is all that eager asks.
    return List.of(
        writing("apoc.merge.node" + OF_NODE, MergeProcedures::node),
        writing("apoc.merge.node.eager" + OF_NODE, MergeProcedures::node),
        writing("apoc.merge.relationship" + OF_EDGE, MergeProcedures::edge),
        writing("apoc.merge.relationship.eager" + OF_EDGE, MergeProcedures::edge));
  }

  private static List<List<@Nullable Object>> node(Invocation call) {
    List<String> labels = call.strings(0);
    Map<String, Object> identity = identity(call, 1);
    if (identity.isEmpty()) {
      throw call.invalid("needs at least one property that identifies the node.");
    }
    var edits = new GraphEdits(call.frame);
    List<NodeRef> found =
        matching(
            candidates(labels, identity, call.frame)
                .filter(node -> labels.stream().allMatch(it -> call.graph.tx.hasLabel(node, it))),
            identity,
            NodeRef::new,
            call);
    if (found.isEmpty()) {
      long node = edits.createNode(labels, identity);
      edits.setProperties(node, call.map(2));
      return List.of(row(new NodeRef(node)));
    }
    found.forEach(node -> edits.setProperties(node.id(), call.map(3)));
    return column(found);
  }

  /** Nodes among which all matches are: by a key, by an index, or else by a scan. */
  private static LongStream candidates(
      List<String> labels, Map<String, Object> identity, Frame frame) {
    GraphReader tx = frame.graph.tx;
    if (labels.isEmpty()) {
      return frame.graph.layout().tables.stream().flatMapToLong(it -> Contents.ids(frame, it));
    }
    for (String label : labels) {
      Optional<Object> key =
          tx.schema().findTable(label).flatMap(NodeTable::key).map(it -> identity.get(it.name()));
      if (key.isPresent()) {
        return Arrays.stream(tx.findByKey(label, key.get()));
      }
    }
    Optional<ValueIndex> index =
        labels.stream()
            .flatMap(label -> tx.indexes(false, label).stream())
            .filter(it -> identity.keySet().containsAll(it.scope().properties()))
            .max(
                Comparator.comparing(ValueIndex::isUnique)
                    .thenComparingInt(it -> it.scope().properties().size()));
    if (index.isPresent()) {
      List<?> values = index.get().scope().properties().stream().map(identity::get).toList();
      return Arrays.stream(tx.findIds(index.get(), IndexRange.equal(values)));
    }
    Map.Entry<String, Object> first = identity.entrySet().iterator().next();
    return tx.findNodes(labels.getFirst(), first.getKey(), first.getValue()).stream()
        .mapToLong(node -> tx.resolve(node.id()));
  }

  private static List<List<@Nullable Object>> edge(Invocation call) {
    long source = call.node(0);
    long target = call.node(4);
    String type = call.string(1);
    Map<String, Object> identity = identity(call, 2);
    var edits = new GraphEdits(call.frame);
    List<EdgeRef> found =
        matching(between(source, type, target, call.graph), identity, EdgeRef::new, call);
    if (found.isEmpty()) {
      long edge = edits.createEdge(source, type, target, identity);
      edits.setProperties(edge, call.map(3));
      return List.of(row(new EdgeRef(edge)));
    }
    found.forEach(edge -> edits.setProperties(edge.id(), call.map(5)));
    return column(found);
  }

  /** Reads the shorter of the two nodes' lists, so that a merge at a hub stays cheap. */
  private static LongStream between(long source, String type, long target, Graph graph) {
    GraphReader tx = graph.tx;
    LongStream.Builder edges = LongStream.builder();
    for (StoredRelation relation : graph.schema.ownRelations(type)) {
      if (relation.source().id == Ids.table(source) && relation.target().id == Ids.table(target)) {
        boolean outward =
            tx.degree(relation.out(), Ids.row(source)) <= tx.degree(relation.in(), Ids.row(target));
        long from = outward ? source : target;
        for (int row : tx.edges(outward ? relation.out() : relation.in(), Ids.row(from))) {
          long edge = tx.idOf(relation, row);
          if (graph.otherEnd(edge, from) == (outward ? target : source)) {
            edges.add(edge);
          }
        }
      }
    }
    EdgeType shared = graph.schema.sharedType(type);
    if (shared != null) {
      tx.visitSharedEdges(source, true, shared, target, (_, edge) -> edges.add(edge));
    }
    return edges.build();
  }

  private static Map<String, Object> identity(Invocation call, int index) {
    Map<String, Object> identity = new LinkedHashMap<>();
    call.map(index)
        .forEach(
            (key, value) -> {
              if (value == null || !Boolean.TRUE.equals(Comparisons.equal(value, value))) {
                throw call.invalid(
                    "could never find this again, because its identifying property %s is %s."
                        .formatted(key, Errors.describe(value)));
              }
              if (Values.asList(value).stream()
                  .anyMatch(it -> it == null || ValueKind.of(it) == null)) {
                throw call.invalid(
                    "cannot store %s as the property %s.".formatted(Errors.describe(value), key));
              }
              identity.put(key, value);
            });
    return identity;
  }

  private static <T> List<T> matching(
      LongStream ids, Map<String, Object> identity, LongFunction<T> reference, Invocation call) {
    List<T> found = new ArrayList<>();
    ids.filter(id -> identity.entrySet().stream().allMatch(it -> has(id, it, call.graph)))
        .forEach(
            id -> {
              found.add(reference.apply(id));
              call.budget.require(ROW_BYTES * found.size());
            });
    return found;
  }

  private static boolean has(long id, Map.Entry<String, Object> property, Graph graph) {
    return Boolean.TRUE.equals(
        Comparisons.equal(graph.property(id, property.getKey()), property.getValue()));
  }
}
