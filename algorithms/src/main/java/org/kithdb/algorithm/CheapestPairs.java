package org.kithdb.algorithm;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Links;
import org.kithdb.internal.algorithm.TwoWayDijkstra;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * The nodes of two sets that are joined by the cheapest paths. The search follows <em>links</em>,
 * which have no direction: stored edges, a list, the rows of a statement, or any of these together.
 */
public record CheapestPairs(
    @Description("The ids of the first set's nodes.") @NodeId List<Long> fromNodeIds,
    @Description("The ids of the second set's nodes.") @NodeId List<Long> toNodeIds,
    @Description(
            "The types of the stored edges to follow, each at a cost of 1; by default all,"
                + " or none if other links are given.")
        @Nullable List<String> edge,
    @Description("Links that the caller has computed; by default, none.")
        @Nullable List<Link> links,
    @Description(
            "A Cypher statement that only reads, and is run for each node that the search"
                + " leaves. Given $nodeId, it returns the nodeId and weight of each link there. It"
                + " must give a link at both its ends, with the same weight. By default, there is"
                + " none.")
        @Nullable String linksOf) {
  /**
   * A way between two nodes, in both directions.
   *
   * @param fromNodeId one node's id
   * @param toNodeId the other's
   * @param weight its cost, more than zero
   */
  public record Link(long fromNodeId, long toNodeId, double weight) {}

  /**
   * A pair that no other is closer than.
   *
   * @param fromNodeId a node of the first set
   * @param toNodeId a node of the second
   * @param distance the cost of the cheapest path between them
   */
  public record Row(@NodeId long fromNodeId, @NodeId long toNodeId, double distance) {}

  /** Copies the lists. */
  public CheapestPairs {
    fromNodeIds = List.copyOf(fromNodeIds);
    toNodeIds = List.copyOf(toNodeIds);
    edge = Checks.copy(edge);
    links = links == null ? null : List.copyOf(links);
  }

  /** Searches between the nodes that Kith gave these ids. */
  public static CheapestPairs between(List<Long> fromNodeIds, List<Long> toNodeIds) {
    return new CheapestPairs(fromNodeIds, toNodeIds, null, null, null);
  }

  /** Follows the stored edges of these types. */
  public CheapestPairs along(String... types) {
    return new CheapestPairs(fromNodeIds, toNodeIds, List.of(types), links, linksOf);
  }

  /** Follows these links. */
  public CheapestPairs links(List<Link> given) {
    return new CheapestPairs(fromNodeIds, toNodeIds, edge, given, linksOf);
  }

  /** Follows the links that a statement gives for each node. */
  public CheapestPairs linksOf(String statement) {
    return new CheapestPairs(fromNodeIds, toNodeIds, edge, links, statement);
  }

  /** Returns the pairs in the order of their ids; or none, if no path joins the sets. */
  public List<Row> run(ReadTx tx) {
    var graph = new Links(tx);
    if (edge != null || (links == null && linksOf == null)) {
      graph.addStored(edge);
    }
    if (links != null) {
      links.forEach(link -> graph.add(link.fromNodeId(), link.toNodeId(), link.weight()));
    }
    if (linksOf != null) {
      graph.addComputed(linksOf);
    }
    var search = new TwoWayDijkstra(graph, graph.nodes(fromNodeIds), graph.nodes(toNodeIds));
    double distance = search.run();
    return search.pairs().stream()
        .map(pair -> new Row(graph.id(pair.from()), graph.id(pair.to()), distance))
        .sorted(Comparator.comparingLong(Row::fromNodeId).thenComparingLong(Row::toNodeId))
        .toList();
  }
}
