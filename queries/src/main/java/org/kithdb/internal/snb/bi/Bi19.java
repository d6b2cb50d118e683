package org.kithdb.internal.snb.bi;

import java.util.Comparator;
import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.ClosestPairs;

/**
 * BI 19: the residents of two cities with the cheapest path between them, along friendships that
 * are cheaper the more the two answered each other.
 */
public final class Bi19 {
  /** The two cities. */
  public record Parameters(long city1Id, long city2Id) {}

  /** One of the pairs that share the least weight. */
  public record Row(long person1Id, long person2Id, int totalWeight) {}

  /** The operation, as {@code bi19}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi19",
          "The residents of two cities with the cheapest path of interactions between them",
          Parameters.class,
          Row.class,
          schema -> new Bi19(schema)::run);

  private static final Comparator<Row> ORDER =
      Comparator.comparingLong(Row::person1Id).thenComparingLong(Row::person2Id);

  private final Persons persons;
  private final Residences residences;
  private final Property replyCount;

  private Bi19(Schema schema) {
    persons = new Persons(schema);
    residences = new Residences(schema);
    replyCount = persons.knows.property("replyCount");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    ClosestPairs search =
        ClosestPairs.over(
            tx, persons.knows.out(), friend -> weight(tx.getInt(replyCount, friend.edge())));
    int[] from = residences.residentsOfCity(tx, parameters.city1Id());
    int[] to = residences.residentsOfCity(tx, parameters.city2Id());
    int total = (int) search.find(from, to);
    return search.pairs().stream()
        .map(pair -> new Row(persons.id(tx, pair.from()), persons.id(tx, pair.to()), total))
        .sorted(ORDER)
        .toList();
  }

  private static double weight(int replies) {
    return replies == 0
        ? Double.POSITIVE_INFINITY
        : Math.max(Math.rint(40 - Math.sqrt(replies)), 1);
  }
}
