package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.schema.Pattern;

/**
 * A place where the pattern of some derived data fits inside a query's.
 *
 * @param names our variable for each of the pattern's
 * @param links our link for each of its steps
 */
record PatternEmbedding(Map<String, Variable> names, List<Link> links) {
  private static final int MOST_TRIES = 10_000;

  /** Looks for the embeddings in one match, within a limit of effort for all patterns together. */
  static final class Search {
    private final MatchGraph graph;
    private int tries;

    Search(MatchGraph graph) {
      this.graph = graph;
    }

    List<PatternEmbedding> find(Pattern pattern) {
      List<PatternEmbedding> found = new ArrayList<>();
      if (!pattern.steps().isEmpty()) {
        extend(pattern, new PatternEmbedding(Map.of(), List.of()), found);
      }
      return found;
    }

    /** Tries each unused link for the pattern's next step. */
    private void extend(Pattern pattern, PatternEmbedding part, List<PatternEmbedding> found) {
      List<Link> used = part.links();
      if (used.size() == pattern.steps().size()) {
        found.add(part);
        return;
      }
      Pattern.Step step = pattern.steps().get(used.size());
      for (Link link : graph.match.links()) {
        if (link.length() != null
            || used.contains(link)
            || !link.types().equals(List.of(step.type()))
            || link.left().equals(link.right())) {
          continue;
        }
        for (Variable source : List.of(link.left(), link.right())) {
          Map<String, Variable> more = new HashMap<>(part.names());
          if (++tries < MOST_TRIES
              && leadsOut(link, source)
              && name(more, pattern, step.source(), source)
              && name(more, pattern, step.target(), link.otherEnd(source))) {
            more.put(step.name().isEmpty() ? " " + used.size() : step.name(), link.edge());
            List<Link> links = Stream.concat(used.stream(), Stream.of(link)).toList();
            extend(pattern, new PatternEmbedding(more, links), found);
          }
        }
      }
    }

    private boolean leadsOut(Link link, Variable source) {
      Hop hop = graph.hopSet(link, source).onlyHop();
      return hop != null && hop.outward() && !hop.takesOneDirection();
    }

    private boolean name(Map<String, Variable> names, Pattern pattern, String name, Variable node) {
      if (names.containsKey(name) || names.containsValue(node)) {
        return node.equals(names.get(name));
      }
      names.put(name, node);
      Set<StoredNodes> tables = graph.tables(node);
      return tables.size() == 1
          && pattern
              .variables()
              .contains(new Pattern.Variable(name, tables.iterator().next().name()));
    }
  }
}
