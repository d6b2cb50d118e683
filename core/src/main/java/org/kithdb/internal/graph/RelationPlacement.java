package org.kithdb.internal.graph;

import java.util.HashMap;
import java.util.Map;
import org.kithdb.internal.catalog.SchemaView;

/**
 * Says which triples get a relation of their own: the first few, and the busy ones. An instance
 * plans for edges that have been counted and not yet added, as those of an import have.
 */
public final class RelationPlacement {
  /** No triple with fewer edges is busy. */
  public static final int LEAST_BUSY = 1024;

  /** With so many relations, even a busy triple stays among the shared edges. */
  public static final int MOST_RELATIONS = 4096;

  private static final int MOST_AT_FIRST_EDGE = 64;

  /** Each direction of a relation costs a word for every node of a table, with edges or without. */
  private static final int MOST_LISTS_PER_TABLE = 8;

  private static final int NODES_PER_EDGE = 4;

  private final Map<String, Integer> lists = new HashMap<>();
  private int relations;

  public RelationPlacement(SchemaView schema) {
    schema.ownRelations().forEach(own -> add(own.source().name(), own.target().name()));
  }

  /** Whether a triple gets a relation at its first edge, given the lists that its tables have. */
  static boolean hasRoom(int relations, int sourceLists, int targetLists) {
    return relations < MOST_AT_FIRST_EDGE
        && Math.max(sourceLists, targetLists) < MOST_LISTS_PER_TABLE;
  }

  /** Whether a triple has so many edges, for the nodes of its two tables, that own lists pay. */
  public static boolean isBusy(long edges, long nodes) {
    return edges >= LEAST_BUSY && edges * NODES_PER_EDGE >= nodes;
  }

  /** Notes a relation that will be declared. */
  public void add(String source, String target) {
    relations++;
    lists.merge(source, 1, Integer::sum);
    lists.merge(target, 1, Integer::sum);
  }

  /** Whether a triple should have a relation, which is then noted. */
  public boolean offer(String source, String target, long edges, long nodes) {
    boolean isOwn =
        hasRoom(relations, lists.getOrDefault(source, 0), lists.getOrDefault(target, 0))
            || (isBusy(edges, nodes) && relations < MOST_RELATIONS);
    if (isOwn) {
      add(source, target);
    }
    return isOwn;
  }
}
