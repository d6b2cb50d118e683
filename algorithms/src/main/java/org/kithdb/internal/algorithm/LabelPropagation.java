package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kithdb.Direction;
import org.kithdb.ScanWorker;

/**
 * Semi-synchronous label propagation, after Cordasco and Gargano. Nodes are coloured so that no two
 * neighbours match, and one colour at a time adopts the commonest mark around it. No thread reads a
 * mark that another is writing, so the outcome is fixed; and each change makes more edges join
 * equal marks, so it ends.
 */
public final class LabelPropagation {
  private final Subgraph graph;
  private final Csr links;
  private final int[] marks;

  /** Whether no neighbour has changed its mark since the node last chose. */
  private final boolean[] settled;

  private LabelPropagation(Subgraph graph) {
    this.graph = graph;
    links = Csr.simple(graph, Direction.BOTH, null);
    marks = IntStream.range(0, graph.size).toArray();
    settled = new boolean[graph.size];
  }

  public static Groups communities(Subgraph graph) {
    var propagation = new LabelPropagation(graph);
    propagation.run();
    return new Groups(graph, propagation.marks);
  }

  private void run() {
    int[][] colours = colours();
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int[] nodes : colours) {
        for (Voter voter : graph.selection.tx.scan(nodes.length, _ -> new Voter(nodes))) {
          changed |= voter.changed;
        }
      }
    }
  }

  /** The nodes of each colour. From the highest degree down, each takes the lowest free one. */
  private int[][] colours() {
    int[] order = Ranking.best(graph, links::degree, null).toArray();
    // Colours count from 1, and no node needs more than one above its degree.
    int[] colours = new int[graph.size];
    int[] takenInTurn = new int[order.length == 0 ? 0 : links.degree(order[0]) + 2];
    int[] sizes = new int[takenInTurn.length];
    int used = 0;
    for (int turn = 1; turn <= order.length; turn++) {
      int node = order[turn - 1];
      graph.selection.tx.commitNumber(); // Throws if the transaction was cancelled.
      for (int at = links.starts[node]; at < links.ends[node]; at++) {
        takenInTurn[colours[links.neighbours[at]]] = turn;
      }
      int colour = 1;
      while (takenInTurn[colour] == turn) {
        colour++;
      }
      colours[node] = colour;
      sizes[colour]++;
      used = Math.max(used, colour);
    }
    int[][] classes = new int[used][];
    Arrays.setAll(classes, index -> new int[sizes[index + 1]]);
    for (int node = graph.size - 1; node >= 0; node--) {
      if (graph.members[node]) {
        classes[colours[node] - 1][--sizes[colours[node]]] = node;
      }
    }
    return classes;
  }

  private final class Voter implements ScanWorker {
    private final int[] nodes;
    private int[] votes = {};
    boolean changed;

    Voter(int[] nodes) {
      this.nodes = nodes;
    }

    @Override
    public void visit(int from, int to) {
      for (int i = from; i < to; i++) {
        int node = nodes[i];
        if (!settled[node]) {
          settled[node] = true;
          adopt(node, commonestAround(node));
        }
      }
    }

    /** In a tie, the node's own mark wins, and then the highest. */
    private int commonestAround(int node) {
      int degree = links.degree(node);
      if (votes.length < degree) {
        votes = new int[degree];
      }
      for (int i = 0; i < degree; i++) {
        votes[i] = marks[links.neighbours[links.starts[node] + i]];
      }
      Arrays.sort(votes, 0, degree);
      int own = marks[node];
      int best = own;
      int most = 0;
      for (int start = 0, end = 0; start < degree; start = end) {
        while (end < degree && votes[end] == votes[start]) {
          end++;
        }
        if (end - start > most || (end - start == most && best != own)) {
          best = votes[start];
          most = end - start;
        }
      }
      return best;
    }

    private void adopt(int node, int mark) {
      if (mark != marks[node]) {
        marks[node] = mark;
        changed = true;
        for (int at = links.starts[node]; at < links.ends[node]; at++) {
          settled[links.neighbours[at]] = false;
        }
      }
    }
  }
}
