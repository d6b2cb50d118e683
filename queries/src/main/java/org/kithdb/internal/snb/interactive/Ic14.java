package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.error.LimitException;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.PathCursor;
import org.kithdb.traverse.ShortestPaths;

/**
 * IC14: every shortest path between two people, weighted by the replies along it.
 *
 * <p>A reply to a neighbour's post weighs 1, and to their comment a half. Each friendship keeps the
 * sum, in halves.
 */
public final class Ic14 {
  /** The two ends. */
  public record Parameters(long person1Id, long person2Id) {}

  /** A path from the first person to the second. */
  public record Row(List<Long> personIdsInPath, double pathWeight) {}

  /** The operation, as {@code ic14}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic14",
          "Every shortest path between two people, weighted by the replies along it",
          Parameters.class,
          Row.class,
          schema -> new Ic14(schema)::run);

  private static final int MAX_PATHS = 1_000_000;
  private static final Comparator<Row> HEAVIEST_FIRST =
      (a, b) -> Double.compare(b.pathWeight(), a.pathWeight());

  private final Persons persons;
  private final Property replyPoints;

  private Ic14(Schema schema) {
    persons = new Persons(schema);
    replyPoints = persons.knows.property("replyPoints");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int from = persons.find(tx, parameters.person1Id());
    int to = persons.find(tx, parameters.person2Id());
    var rows = new ArrayList<Row>();
    PathCursor paths = ShortestPaths.over(tx, persons.knows).all(from, to);
    var steps = new Steps(paths.length());
    while (paths.next()) {
      if (rows.size() == MAX_PATHS) {
        throw new LimitException(
            "Persons %s and %s are joined by more than %s shortest paths. Ask ic13 for their length."
                .formatted(parameters.person1Id(), parameters.person2Id(), MAX_PATHS));
      }
      rows.add(steps.row(tx, paths));
    }
    rows.sort(HEAVIEST_FIRST);
    return rows;
  }

  /** One path after another. Each shares most steps with the last, and reads only the others. */
  private final class Steps {
    private final int[] nodes;
    private final Long[] ids;
    private final int[] points;

    Steps(int length) {
      nodes = new int[length + 1];
      ids = new Long[length + 1];
      points = new int[length + 1];
      Arrays.fill(nodes, ReadTx.NONE);
    }

    Row row(ReadTx tx, PathCursor path) {
      long sum = 0;
      boolean cameAnotherWay = false;
      for (int i = 0; i < nodes.length; i++) {
        boolean isNew = path.node(i) != nodes[i];
        if (isNew) {
          nodes[i] = path.node(i);
          ids[i] = persons.id(tx, nodes[i]);
        }
        if (i > 0 && (isNew || cameAnotherWay)) {
          points[i] = tx.getInt(replyPoints, tx.findEdge(persons.knows, nodes[i - 1], nodes[i]));
        }
        cameAnotherWay = isNew;
        sum += points[i];
      }
      return new Row(Arrays.asList(ids.clone()), sum / 2.0);
    }
  }
}
