package org.kithdb.internal.bench.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.kithdb.CheckReport;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/**
 * Keeps a graph at one size while all of it is replaced, again and again. A round is one durable
 * transaction: it adds a node with its edges, rewrites a random node, and deletes the oldest.
 */
final class Churn {
  private static final int MOST_NODES = 20_000;
  private static final int EDGES_PER_NODE = 4;
  private static final int LONGEST_BODY = 200;
  private static final int TENTHS = 10;

  /** The files grow and shrink with each checkpoint, so one sample would be luck. */
  private static final int SAMPLES_PER_TENTH = 100;

  /** Small enough for many checkpoints in each tenth of a million rounds. */
  private static final long CHECKPOINT_LOG_BYTES = 4 << 20;

  private final Database database;
  private final int nodes;
  private final NodeTable item;
  private final Relation link;
  private final Property name;
  private final Property body;
  private final Property rank;

  private Churn(Database database, int nodes) {
    this.database = database;
    this.nodes = nodes;
    Pattern linked = Pattern.node("a", "Item").and("b", "Item").edge("a", "LINK", "b");
    database.update(
        tx ->
            tx.declare(
                Nodes.of("Item")
                    .key("id", Type.LONG)
                    .property("name", Type.STRING)
                    .property("body", Type.STRING)
                    .property("rank", Type.INT),
                Edges.of("Item", "LINK", "Item"),
                new Index("Item", "name"),
                DerivedList.of("byRank", linked, "b").per("a").orderBy("b.rank")));
    item = database.schema().table("Item");
    link = database.schema().relation("Item", "LINK", "Item");
    name = item.property("name");
    body = item.property("body");
    rank = item.property("rank");
  }

  static Findings measure(int rounds) {
    Options options = Options.defaults().withCheckpointLogBytes(CHECKPOINT_LOG_BYTES);
    try (var folder = new ScratchFolder();
        Database database = Database.open(folder.path(), options)) {
      List<Space> tenths = new Churn(database, Math.min(MOST_NODES, rounds / TENTHS)).run(rounds);
      Space early = tenths.subList(0, TENTHS / 2).stream().reduce(Space::peak).orElseThrow();
      Space late = tenths.subList(TENTHS / 2, TENTHS).stream().reduce(Space::peak).orElseThrow();
      return new Findings(
          List.of(
              flatness("Memory", late.memoryBytes(), early.memoryBytes()),
              flatness("Graph", late.graphBytes(), early.graphBytes()),
              flatness("Disk", late.diskBytes(), early.diskBytes())),
          List.of(new Space.Series("Churn: peak up to round", tenths)));
    }
  }

  private static Figure flatness(String what, long late, long early) {
    return Figure.ofBytes(
        what + " in churn's second half / first", late, early, Figure.Goal.atMost(1.1));
  }

  private List<Space> run(int rounds) {
    // The first generation fills the graph, and the second brings its edges to their steady number.
    long first = 2L * nodes;
    play(0, first, "");
    List<Space> tenths = new ArrayList<>();
    for (long tenth = 0; tenth < TENTHS; tenth++) {
      long end = rounds * (tenth + 1) / TENTHS;
      String when = String.format(Locale.ROOT, "%,d", end);
      tenths.add(play(first + rounds * tenth / TENTHS, first + end, when));
    }
    CheckReport report = database.check();
    int left = database.read(tx -> tx.count(item));
    if (!report.isSound() || left != nodes) {
      throw new KithException(
          "Churn left %s of %s nodes, and the faults %s. Please report this bug."
              .formatted(left, nodes, report.faults()));
    }
    return tenths;
  }

  /** Plays some rounds, and returns the most space that they took. */
  private Space play(long from, long to, String when) {
    var pipeline = new Pipeline();
    long stride = Math.ceilDiv(to - from, SAMPLES_PER_TENTH);
    Space peak = Space.of(when, database);
    for (long round = from; round < to; round++) {
      long id = round;
      pipeline.add(database.writeAsync(tx -> round(tx, id)));
      if (round % stride == 0) {
        peak = peak.peak(Space.of(when, database));
      }
    }
    pipeline.drain();
    return peak.peak(Space.of(when, database));
  }

  private boolean round(WriteTx tx, long id) {
    var random = new SplittableRandom(id);
    long oldest = Math.max(0, id - nodes + 1);
    int node = tx.addNode(item, id);
    fill(tx, node, random);
    for (int i = 0; i < EDGES_PER_NODE; i++) {
      tx.addEdge(link, node, tx.find(item, random.nextLong(oldest, id + 1)));
    }
    fill(tx, tx.find(item, random.nextLong(oldest, id + 1)), random);
    return tx.deleteNode(item, tx.find(item, id - nodes));
  }

  private void fill(WriteTx tx, int node, SplittableRandom random) {
    tx.set(name, node, Long.toHexString(random.nextLong()));
    tx.set(body, node, "x".repeat(random.nextInt(LONGEST_BODY)));
    tx.setInt(rank, node, random.nextInt());
  }
}
