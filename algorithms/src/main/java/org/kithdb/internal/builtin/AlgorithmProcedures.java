package org.kithdb.internal.builtin;

import java.util.List;
import java.util.function.BiFunction;
import org.kithdb.ReadTx;
import org.kithdb.algorithm.Betweenness;
import org.kithdb.algorithm.CheapestPairs;
import org.kithdb.algorithm.Closeness;
import org.kithdb.algorithm.Clustering;
import org.kithdb.algorithm.Communities;
import org.kithdb.algorithm.Components;
import org.kithdb.algorithm.CoreNumbers;
import org.kithdb.algorithm.Distances;
import org.kithdb.algorithm.FastRp;
import org.kithdb.algorithm.KShortestPaths;
import org.kithdb.algorithm.LabelRounds;
import org.kithdb.algorithm.Leiden;
import org.kithdb.algorithm.Louvain;
import org.kithdb.algorithm.Neighbours;
import org.kithdb.algorithm.NodeSimilarity;
import org.kithdb.algorithm.PageRank;
import org.kithdb.algorithm.ShortestPath;
import org.kithdb.algorithm.SpanningTree;
import org.kithdb.algorithm.StrongComponents;
import org.kithdb.algorithm.TopologicalOrder;
import org.kithdb.algorithm.Triangles;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.ProcedureProvider;

/** Offers the algorithms as procedures. They bind nothing, because the schema can grow. */
public final class AlgorithmProcedures implements ProcedureProvider {
  @Override
  public List<Procedure<?, ?>> procedures() {
    return List.of(
        read(
            "neighbours",
            "The nodes around a node, nearest first.",
            Neighbours.class,
            Neighbours.Row.class,
            Neighbours::run),
        read(
            "shortest_path",
            "A path of fewest edges, or of least weight.",
            ShortestPath.class,
            ShortestPath.Row.class,
            ShortestPath::run),
        read(
            "cheapest_pairs",
            "The nodes of two sets that the cheapest paths join.",
            CheapestPairs.class,
            CheapestPairs.Row.class,
            CheapestPairs::run),
        read(
            "pagerank",
            "Each node's PageRank, highest first.",
            PageRank.class,
            PageRank.Row.class,
            PageRank::run),
        read(
            "components",
            "Each node's connected component, largest first.",
            Components.class,
            Components.Row.class,
            Components::run),
        read(
            "triangles",
            "Each node's number of triangles, most first.",
            Triangles.class,
            Triangles.Row.class,
            Triangles::run),
        read(
            "communities",
            "Each node's community by label propagation, largest first.",
            Communities.class,
            Communities.Row.class,
            Communities::run),
        read(
            "distances",
            "The distance from a node to each that it reaches, nearest first.",
            Distances.class,
            Distances.Row.class,
            Distances::run),
        read(
            "k_shortest_paths",
            "The shortest few paths between two nodes.",
            KShortestPaths.class,
            KShortestPaths.Row.class,
            KShortestPaths::run),
        read(
            "betweenness",
            "Each node's share of the shortest paths between others, highest first.",
            Betweenness.class,
            Betweenness.Row.class,
            Betweenness::run),
        read(
            "closeness",
            "Each node's nearness to those that reach it, highest first.",
            Closeness.class,
            Closeness.Row.class,
            Closeness::run),
        read(
            "strong_components",
            "Each node's strongly connected component, largest first.",
            StrongComponents.class,
            StrongComponents.Row.class,
            StrongComponents::run),
        read(
            "louvain",
            "Each node's community by the Louvain method, largest first.",
            Louvain.class,
            Louvain.Row.class,
            Louvain::run),
        read(
            "leiden",
            "Each node's community by the Leiden method, largest first.",
            Leiden.class,
            Leiden.Row.class,
            Leiden::run),
        read(
            "label_rounds",
            "Each node's community after fixed rounds of label propagation, largest first.",
            LabelRounds.class,
            LabelRounds.Row.class,
            LabelRounds::run),
        read(
            "core_numbers",
            "Each node's core number, highest first.",
            CoreNumbers.class,
            CoreNumbers.Row.class,
            CoreNumbers::run),
        read(
            "clustering",
            "Each node's local clustering coefficient, highest first.",
            Clustering.class,
            Clustering.Row.class,
            Clustering::run),
        read(
            "node_similarity",
            "Pairs of nodes that share neighbours, most similar first.",
            NodeSimilarity.class,
            NodeSimilarity.Row.class,
            NodeSimilarity::run),
        read(
            "spanning_tree",
            "The lightest edges that keep the nodes joined.",
            SpanningTree.class,
            SpanningTree.Row.class,
            SpanningTree::run),
        read(
            "topological_order",
            "The nodes in an order that every edge follows.",
            TopologicalOrder.class,
            TopologicalOrder.Row.class,
            TopologicalOrder::run),
        read(
            "fastrp",
            "A vector for each node that describes its surroundings.",
            FastRp.class,
            FastRp.Row.class,
            FastRp::run));
  }

  private static <P extends Record, R extends Record> Procedure<P, R> read(
      String name,
      String description,
      Class<P> parameters,
      Class<R> row,
      BiFunction<P, ReadTx, List<R>> body) {
    return new Procedure.Read<>(
        name, description, parameters, row, _ -> (tx, given) -> body.apply(given, tx));
  }
}
