package org.kithdb.internal.algorithm;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/** Communities that raise modularity, level by level. Edges count whichever way they point. */
public final class Modularity {
  /** Each starts from the last one's communities, and can move what that has misplaced. */
  private static final int LEIDEN_PASSES = 2;

  private Modularity() {}

  /** The Louvain method, whose communities are then improved at each level on the way back down. */
  public static Groups louvain(Subgraph graph, @Nullable String weight, double resolution) {
    return new Groups(graph, louvain(firstLevel(graph, weight, resolution)));
  }

  /** The Leiden method, whose communities are always connected. */
  public static Groups leiden(Subgraph graph, @Nullable String weight, double resolution) {
    ModularityLevel first = firstLevel(graph, weight, resolution);
    int[] communities = singletons(first.size);
    for (int pass = 0; pass < LEIDEN_PASSES; pass++) {
      communities = leiden(first, communities);
    }
    return new Groups(graph, first.connectedParts(communities));
  }

  private static ModularityLevel firstLevel(
      Subgraph graph, @Nullable String weight, double resolution) {
    return ModularityLevel.of(graph, Csr.of(graph, Direction.BOTH, weight), resolution);
  }

  private static int[] louvain(ModularityLevel level) {
    int[] communities = singletons(level.size);
    level.move(communities);
    var found = new Partition(communities);
    if (found.count == level.size) {
      return communities;
    }
    int[] above = louvain(level.aggregate(found));
    Arrays.setAll(communities, node -> above[found.groups[node]]);
    level.move(communities);
    return communities;
  }

  private static int[] leiden(ModularityLevel first, int[] start) {
    int[] nodesAbove = singletons(first.size);
    int[] communities = start;
    for (ModularityLevel level = first; ; ) {
      level.move(communities);
      var found = new Partition(communities);
      Partition parts = level.refine(found);
      if (parts.count == level.size) {
        return Arrays.stream(nodesAbove).map(node -> found.groups[node]).toArray();
      }
      Arrays.setAll(nodesAbove, node -> parts.groups[nodesAbove[node]]);
      communities = new int[parts.count];
      Arrays.setAll(communities, part -> found.groups[parts.members[parts.starts[part]]]);
      level = level.aggregate(parts);
    }
  }

  private static int[] singletons(int size) {
    return IntStream.range(0, size).toArray();
  }
}
