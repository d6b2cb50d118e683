package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** INS8: adds a friendship. */
public final class Ins8 {
  /** The two friends, and when they met. */
  public record Parameters(long person1Id, long person2Id, long creationDate) {}

  /** The operation, as {@code ins8}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins8",
          "Adds a friendship",
          Parameters.class,
          Nothing.class,
          schema -> new Ins8(schema)::run);

  private final Relation knows;
  private final Property creationDate;

  private Ins8(Schema schema) {
    knows = schema.relation("Person", "KNOWS", "Person");
    creationDate = knows.property("creationDate");
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int first = Inserts.existing(tx, knows.source(), parameters.person1Id());
    int second = Inserts.existing(tx, knows.target(), parameters.person2Id());
    if (first == second) {
      throw new ConstraintException(
          "Person %s cannot be their own friend. Give two different ids."
              .formatted(parameters.person1Id()));
    }
    if (tx.findEdge(knows, first, second) != NONE) {
      throw Inserts.repeated(
          "The friendship of Persons %s and %s"
              .formatted(parameters.person1Id(), parameters.person2Id()));
    }
    tx.setLong(creationDate, tx.addEdge(knows, first, second), parameters.creationDate());
    return List.of();
  }
}
