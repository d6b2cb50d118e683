package org.kithdb.internal.builtin;

import java.util.List;
import java.util.function.BiFunction;
import org.kithdb.ReadTx;
import org.kithdb.algorithm.CheapestPairs;
import org.kithdb.algorithm.Communities;
import org.kithdb.algorithm.Components;
import org.kithdb.algorithm.Neighbours;
import org.kithdb.algorithm.PageRank;
import org.kithdb.algorithm.ShortestPath;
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
            Communities::run));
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
