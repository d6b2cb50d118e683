package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.ShortestPaths;

/**
 * IC13: the number of friendships on a shortest path between two people.
 *
 * <p>There is always one row: an unknown person is out of reach.
 */
public final class Ic13 {
  /** The two ends. */
  public record Parameters(long person1Id, long person2Id) {}

  /** The length: 0 from a person to themselves, and -1 if there is no path. */
  public record Row(int shortestPathLength) {}

  /** The operation, as {@code ic13}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic13",
          "The number of friendships on a shortest path between two people",
          Parameters.class,
          Row.class,
          schema -> new Ic13(schema)::run);

  private final Persons persons;

  private Ic13(Schema schema) {
    persons = new Persons(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int from = persons.find(tx, parameters.person1Id());
    int to = persons.find(tx, parameters.person2Id());
    return List.of(new Row(ShortestPaths.over(tx, persons.knows).distance(from, to)));
  }
}
