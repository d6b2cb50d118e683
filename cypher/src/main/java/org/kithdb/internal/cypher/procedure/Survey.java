package org.kithdb.internal.cypher.procedure;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.apoc.TypeNames;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * The properties and the edges of each label and type, as a sample of each label's nodes has them.
 * The source of one edge of every type joins the sample, so no type is missed.
 */
final class Survey {
  private static final long ENTRY_BYTES = 160;

  /** The edges of one type at the nodes of one label, in one direction. */
  static final class Links {
    final Set<String> otherLabels = new LinkedHashSet<>();
    long nodes;
    long edges;
  }

  /** What is known of a label or a type. */
  static final class Profile {
    /** APOC's name for the type of each property's first value. */
    final Map<String, String> properties = new LinkedHashMap<>();

    final SortedMap<String, Links> outgoing = new TreeMap<>();
    final SortedMap<String, Links> incoming = new TreeMap<>();
  }

  final SortedMap<String, Profile> labels = new TreeMap<>();
  final SortedMap<String, Profile> types = new TreeMap<>();
  private final Frame frame;
  private final Graph graph;
  private final Selection selection;

  Survey(Frame frame, Selection selection) {
    this.frame = frame;
    this.selection = selection;
    graph = frame.graph;
    Contents.labelCounts(graph).keySet().stream()
        .filter(selection.labels())
        .forEach(label -> labels.put(label, held(new Profile())));
    Map<String, Set<Long>> witnesses = witnesses();
    labels.forEach(
        (label, profile) -> {
          Set<Long> unread = witnesses.getOrDefault(label, new HashSet<>());
          Contents.sample(
              frame,
              label,
              selection.sample(),
              node -> {
                unread.remove(node);
                read(node, label, profile);
              });
          unread.forEach(node -> read(node, label, profile));
        });
  }

  /** Reads an edge of each type in each table, and returns their sources by label. */
  private Map<String, Set<Long>> witnesses() {
    Map<String, Set<Long>> witnesses = new HashMap<>();
    for (StoredTable table : Contents.edgeTables(graph)) {
      Set<String> seen = new HashSet<>();
      Contents.ids(frame, table)
          .limit(table instanceof SharedEdges ? Contents.ALL : 1)
          .filter(edge -> seen.add(graph.type(edge)) && selection.types().test(graph.type(edge)))
          .forEach(
              edge -> {
                readProperties(
                    edge, types.computeIfAbsent(graph.type(edge), _ -> held(new Profile())));
                long source = graph.source(edge);
                for (String label : graph.labels(source)) {
                  witnesses.computeIfAbsent(label, _ -> held(new HashSet<>())).add(source);
                }
              });
    }
    return witnesses;
  }

  private void read(long node, String label, Profile profile) {
    readProperties(node, profile);
    Map<String, Long> degrees = new HashMap<>();
    for (long edge : graph.tx.edges(node, Direction.OUT, List.of())) {
      frame.budget.tick();
      String type = graph.type(edge);
      Profile ofType = types.get(type);
      if (ofType != null) {
        long degree = degrees.merge(type, 1L, Long::sum);
        Links links = profile.outgoing.computeIfAbsent(type, _ -> held(new Links()));
        links.nodes += degree == 1 ? 1 : 0;
        links.edges++;
        if (degree <= selection.maxRels()) {
          readProperties(edge, ofType);
          readTarget(graph.otherEnd(edge, node), label, type, links);
        }
      }
    }
  }

  private void readTarget(long target, String sourceLabel, String type, Links outgoing) {
    for (String label : graph.labels(target)) {
      Profile profile = labels.get(label);
      if (profile != null) {
        Links incoming = profile.incoming.computeIfAbsent(type, _ -> held(new Links()));
        incoming.edges++;
        incoming.otherLabels.add(sourceLabel);
        if (outgoing.otherLabels.add(label)) {
          frame.budget.hold(ENTRY_BYTES);
        }
      }
    }
  }

  private void readProperties(long id, Profile profile) {
    graph
        .properties(id)
        .forEach(
            (key, value) ->
                profile.properties.computeIfAbsent(key, _ -> held(TypeNames.of(value))));
  }

  private <T> T held(T entry) {
    frame.budget.hold(ENTRY_BYTES);
    return entry;
  }
}
