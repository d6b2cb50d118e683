package org.kithdb.internal.cypher.procedure;

import static org.kithdb.internal.cypher.routine.FrameProcedure.row;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.graph.GraphReader;

/** Counts, scans and samples a graph by label and by type, whichever tables hold them. */
final class Contents {
  /** A sample of this size is everything. */
  static final long ALL = Long.MAX_VALUE;

  private static final int SCANNED_AT_ONCE = 1024;

  /** Passes on a share of what it is given, evenly spread, and the first. */
  private static final class Thinning implements LongConsumer {
    private final long total;
    private final long wanted;
    private final LongConsumer next;
    private long credit;

    Thinning(long total, long wanted, LongConsumer next) {
      this.total = total;
      this.wanted = Math.min(total, wanted);
      this.next = next;
    }

    @Override
    public void accept(long id) {
      if (credit < wanted) {
        next.accept(id);
        credit += total;
      }
      credit -= wanted;
    }
  }

  private Contents() {}

  /** The labels that are in use, in order. */
  static SortedMap<String, Long> labelCounts(Graph graph) {
    SortedMap<String, Long> counts = new TreeMap<>();
    graph.schema.labelNames().forEach(label -> counts.put(label, count(graph, label)));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  static long count(Graph graph, String label) {
    return graph.schema.labelled(label).stream().mapToLong(graph.tx::count).sum();
  }

  /** The types that are in use, in order. */
  static SortedMap<String, Long> typeCounts(Graph graph) {
    SortedMap<String, Long> counts = new TreeMap<>();
    for (StoredRelation relation : graph.schema.ownRelations()) {
      counts.merge(relation.nameAt(graph.commit), (long) graph.tx.count(relation), Long::sum);
    }
    for (EdgeType type : graph.schema.sharedTypes()) {
      long count = graph.tx.atVersion(reader -> type.count(reader.version));
      counts.merge(type.nameAt(graph.commit), count, Long::sum);
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  static List<StoredTable> edgeTables(Graph graph) {
    return Stream.<StoredTable>concat(
            graph.schema.ownRelations().stream(), Stream.ofNullable(graph.schema.sharedEdges()))
        .toList();
  }

  /** The ids in a table, as they are asked for. */
  static LongStream ids(Frame frame, StoredTable table) {
    GraphReader tx = frame.graph.tx;
    return IntStream.range(0, tx.rowLimit(table))
        .filter(
            row -> {
              frame.budget.tick();
              return tx.exists(table, row);
            })
        .mapToLong(row -> tx.idOf(table, row));
  }

  /** Visits at most so many of a table's nodes or edges. */
  static void sample(Frame frame, StoredTable table, long most, LongConsumer visitor) {
    ids(frame, table).forEach(new Thinning(frame.graph.tx.count(table), most, visitor));
  }

  /** Visits at most so many of a label's nodes. */
  static void sample(Frame frame, String label, long most, LongConsumer visitor) {
    Graph graph = frame.graph;
    var thinning = new Thinning(count(graph, label), most, visitor);
    int[] rows = new int[SCANNED_AT_ONCE];
    for (LabelPredicate bearers : graph.schema.labelled(label)) {
      int found = graph.tx.scan(bearers, 0, rows);
      while (found > 0) {
        for (int i = 0; i < found; i++) {
          frame.budget.tick();
          thinning.accept(graph.tx.idOf(bearers.table(), rows[i]));
        }
        found = graph.tx.scan(bearers, rows[found - 1] + 1, rows);
      }
    }
  }
}
