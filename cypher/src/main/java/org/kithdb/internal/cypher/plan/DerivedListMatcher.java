package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.schema.DerivedList;

/** Finds the places where a derived list's pattern fits inside a query's. */
final class DerivedListMatcher {
  private static final int MOST_TRIES = 10_000;

  private final MatchGraph graph;
  private final Layout layout;
  private final List<DerivedListMatch> found = new ArrayList<>();
  private int tries;

  private DerivedListMatcher(MatchGraph graph, Layout layout) {
    this.graph = graph;
    this.layout = layout;
  }

  static List<DerivedListMatch> find(MatchGraph graph, Layout layout) {
    var search = new DerivedListMatcher(graph, layout);
    for (DerivedList list : layout.derivedLists) {
      if (!list.pattern().steps().isEmpty()) {
        search.fit(list, Map.of(), List.of());
      }
    }
    return search.found;
  }

  /** Tries each unused link for the list's next step. {@code names} maps its variables to ours. */
  private void fit(DerivedList list, Map<String, Variable> names, List<Link> used) {
    List<org.kithdb.schema.Pattern.Step> steps = list.pattern().steps();
    if (used.size() == steps.size()) {
      Optional.ofNullable(new DerivedListCoverage(graph, list, names, used).listMatch(layout))
          .ifPresent(found::add);
      return;
    }
    var step = steps.get(used.size());
    for (Link link : graph.match.links()) {
      if (link.length() != null
          || used.contains(link)
          || !link.types().equals(List.of(step.type()))
          || link.left().equals(link.right())) {
        continue;
      }
      for (Variable source : List.of(link.left(), link.right())) {
        Map<String, Variable> more = new HashMap<>(names);
        if (++tries < MOST_TRIES
            && leadsOut(link, source)
            && name(more, list, step.source(), source)
            && name(more, list, step.target(), link.otherEnd(source))) {
          more.put(step.name().isEmpty() ? " " + used.size() : step.name(), link.edge());
          fit(list, more, Stream.concat(used.stream(), Stream.of(link)).toList());
        }
      }
    }
  }

  private boolean leadsOut(Link link, Variable source) {
    Hop hop = graph.hopSet(link, source).onlyHop();
    return hop != null && hop.outward() && !hop.takesOneDirection();
  }

  private boolean name(Map<String, Variable> names, DerivedList list, String name, Variable node) {
    if (names.containsKey(name) || names.containsValue(node)) {
      return node.equals(names.get(name));
    }
    names.put(name, node);
    Set<StoredNodes> tables = graph.tables(node);
    return tables.size() == 1
        && list.pattern()
            .variables()
            .contains(
                new org.kithdb.schema.Pattern.Variable(name, tables.iterator().next().name()));
  }
}
