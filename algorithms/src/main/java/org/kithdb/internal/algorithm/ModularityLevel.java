package org.kithdb.internal.algorithm;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;

/**
 * One level of the Louvain and Leiden methods: a weighted graph whose nodes are the groups of the
 * level below. A group's inner weight shows only in its strength, since no move can change it.
 */
final class ModularityLevel {
  /** A gain this small beside a node's strength may be rounding, and could go round in a circle. */
  private static final double LEAST_GAIN = 1e-12;

  final int size;

  private final Subgraph graph;
  private final Csr links;
  private final double[] strengths;

  /** The resolution, over the sum of all strengths. */
  private final double penalty;

  private ModularityLevel(Subgraph graph, Csr links, double[] strengths, double penalty) {
    this.graph = graph;
    this.links = links;
    this.strengths = strengths;
    this.penalty = penalty;
    size = links.size;
  }

  static ModularityLevel of(Subgraph graph, Csr links, double resolution) {
    double[] strengths = new double[links.size];
    for (int node = 0; node < links.size; node++) {
      for (int at = links.starts[node]; at < links.ends[node]; at++) {
        strengths[node] += links.weight(at);
      }
    }
    double total = Arrays.stream(strengths).sum();
    return new ModularityLevel(graph, links, strengths, total == 0 ? 0 : resolution / total);
  }

  /**
   * Moves each node to the neighbouring community that gains most, and visits again the neighbours
   * that it has left behind, until none gains.
   */
  void move(int[] communities) {
    double[] totals = new double[size];
    for (int node = 0; node < size; node++) {
      totals[communities[node]] += strengths[node];
    }
    var sums = new WeightSums(size);
    boolean[] settled = new boolean[size];
    int[] order = shuffled(size);
    for (boolean moved = true; moved; ) {
      moved = false;
      for (int node : order) {
        if (!settled[node]) {
          graph.requireLive();
          settled[node] = true;
          int own = communities[node];
          sumLinks(node, communities, sums);
          communities[node] = transfer(node, own, sums, totals);
          if (communities[node] != own) {
            moved = true;
            unsettleNeighbours(node, communities, settled);
          }
        }
      }
    }
  }

  /** In the order of their ids, the nodes of a ring or a grid would all follow the first. */
  private static int[] shuffled(int size) {
    var random = new SplittableRandom(size);
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int place = random.nextInt(i + 1);
      order[i] = order[place];
      order[place] = i;
    }
    return order;
  }

  private void sumLinks(int node, int[] communities, WeightSums sums) {
    for (int at = links.starts[node], end = links.ends[node]; at < end; at++) {
      if (links.neighbours[at] != node) {
        sums.add(communities[links.neighbours[at]], links.weight(at));
      }
    }
  }

  private void unsettleNeighbours(int node, int[] communities, boolean[] settled) {
    for (int at = links.starts[node], end = links.ends[node]; at < end; at++) {
      settled[links.neighbours[at]] &= communities[links.neighbours[at]] == communities[node];
    }
  }

  /** Moves a node's strength to the best of the groups that it links to, and returns that. */
  private int transfer(int node, int own, WeightSums sums, double[] totals) {
    double strength = strengths[node];
    int best = own;
    double most =
        sums.of(own) - penalty * strength * (totals[own] - strength) + LEAST_GAIN * strength;
    for (int i = 0; i < sums.count(); i++) {
      int other = sums.key(i);
      double gain = sums.of(other) - penalty * strength * totals[other];
      if (other != own && gain > most) {
        best = other;
        most = gain;
      }
    }
    sums.clear();
    if (best != own) {
      totals[own] -= strength;
      totals[best] += strength;
    }
    return best;
  }

  /**
   * Leiden's refinement: within each community, a node that is still alone joins the linked part
   * that gains most. So every part is connected. The threads share the communities.
   */
  Partition refine(Partition communities) {
    int[] parts = IntStream.range(0, size).toArray();
    double[] totals = strengths.clone();
    boolean[] joined = new boolean[size];
    forEachGroup(
        communities,
        size,
        (community, sums) -> {
          for (int i = communities.starts[community]; i < communities.starts[community + 1]; i++) {
            int node = communities.members[i];
            for (int at = links.starts[node]; !joined[node] && at < links.ends[node]; at++) {
              int neighbour = links.neighbours[at];
              if (neighbour != node && communities.groups[neighbour] == community) {
                sums.add(parts[neighbour], links.weight(at));
              }
            }
            if (!joined[node]) {
              parts[node] = transfer(node, node, sums, totals);
              joined[parts[node]] = parts[node] != node;
            }
          }
        });
    return new Partition(parts);
  }

  /** The next level, with a node for each group. The threads share the groups. */
  ModularityLevel aggregate(Partition partition) {
    int[] room = new int[partition.count];
    double[] merged = new double[partition.count];
    for (int node = 0; node < size; node++) {
      int group = partition.groups[node];
      room[group] = (int) Math.min(partition.count, (long) room[group] + links.degree(node));
      merged[group] += strengths[node];
    }
    var between = new Csr(room, true);
    forEachGroup(
        partition,
        partition.count,
        (group, sums) -> {
          for (int i = partition.starts[group]; i < partition.starts[group + 1]; i++) {
            sumLinks(partition.members[i], partition.groups, sums);
          }
          for (int i = 0; i < sums.count(); i++) {
            if (sums.key(i) != group) {
              between.add(group, sums.key(i), sums.of(sums.key(i)));
            }
          }
          sums.clear();
        });
    return new ModularityLevel(graph, between, merged, penalty);
  }

  /** Splits each community into its connected parts, which can only raise the modularity. */
  int[] connectedParts(int[] communities) {
    int[] parts = new int[size];
    Arrays.fill(parts, NONE);
    var unvisited = new IntArrayList();
    for (int first = 0; first < size; first++) {
      if (parts[first] == NONE) {
        parts[first] = first;
        unvisited.pushInt(first);
      }
      while (!unvisited.isEmpty()) {
        int node = unvisited.popInt();
        for (int at = links.starts[node]; at < links.ends[node]; at++) {
          int neighbour = links.neighbours[at];
          if (parts[neighbour] == NONE && communities[neighbour] == communities[node]) {
            parts[neighbour] = first;
            unvisited.pushInt(neighbour);
          }
        }
      }
    }
    return parts;
  }

  private interface GroupVisitor {
    void visit(int group, WeightSums sums);
  }

  private void forEachGroup(Partition partition, int keys, GroupVisitor visitor) {
    graph.selection.tx.scan(
        partition.count,
        _ -> {
          var sums = new WeightSums(keys);
          return (from, to) -> {
            for (int group = from; group < to; group++) {
              visitor.visit(group, sums);
            }
          };
        });
  }
}
