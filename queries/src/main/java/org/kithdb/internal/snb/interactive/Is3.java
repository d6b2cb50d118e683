package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;

/** IS3: a person's friends, newest friendship first. */
public final class Is3 {
  /** The person. */
  public record Parameters(long personId) {}

  /** A friend. */
  public record Row(
      long personId, String firstName, String lastName, long friendshipCreationDate) {}

  /** The operation, as {@code is3}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is3",
          "A person's friends, newest friendship first",
          Parameters.class,
          Row.class,
          schema -> new Is3(schema)::run);

  private final Persons persons;
  private final Adjacency friendsByDate;

  private Is3(Schema schema) {
    persons = new Persons(schema);
    friendsByDate = schema.list("friendsByDate");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    var rows = new ArrayList<Row>(tx.degree(friendsByDate, person));
    EdgeCursor friends = tx.cursor(friendsByDate);
    for (friends.seekEnd(person); friends.previous(); ) {
      int friend = friends.neighbour();
      rows.add(
          new Row(
              persons.id(tx, friend),
              persons.firstName(tx, friend),
              persons.lastName(tx, friend),
              friends.key()));
    }
    // Only ties are out of order, so this is one pass.
    rows.sort(Is3::newestFirst);
    return rows;
  }

  private static int newestFirst(Row a, Row b) {
    int byDate = Long.compare(b.friendshipCreationDate(), a.friendshipCreationDate());
    return byDate != 0 ? byDate : Long.compare(a.personId(), b.personId());
  }
}
