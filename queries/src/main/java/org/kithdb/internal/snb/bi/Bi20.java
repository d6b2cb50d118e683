package org.kithdb.internal.snb.bi;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Organisations;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.ClosestPairs;

/**
 * BI 20: a company's staff who are nearest to a person, along friendships between people of one
 * university that are cheaper the closer their years were.
 */
public final class Bi20 {
  /** The company, and the person to recruit. */
  public record Parameters(String company, long person2Id) {}

  /** One of the staff who share the least weight. */
  public record Row(long person1Id, int totalWeight) {}

  /** The operation, as {@code bi20}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi20",
          "A company's staff who are nearest to a person through friends who studied together",
          Parameters.class,
          Row.class,
          schema -> new Bi20(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Organisations organisations;
  private final Adjacency classmates;
  private final int ownYear;
  private final int friendsYear;

  private Bi20(Schema schema) {
    persons = new Persons(schema);
    organisations = new Organisations(schema);
    classmates = schema.list("classmates");
    ownYear = classmates.field("study.classYear");
    friendsYear = classmates.field("friendsStudy.classYear");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int recruit = persons.find(tx, parameters.person2Id());
    ClosestPairs search = ClosestPairs.over(tx, classmates, this::weight);
    int total = (int) search.find(new int[] {recruit}, staff(tx, parameters.company(), recruit));
    return search.pairs().stream()
        .map(pair -> new Row(persons.id(tx, pair.to()), total))
        .sorted(Comparator.comparingLong(Row::person1Id))
        .limit(LIMIT)
        .toList();
  }

  private int[] staff(ReadTx tx, String name, int except) {
    IntStream.Builder staff = IntStream.builder();
    EdgeCursor workers = tx.cursor(organisations.workAt.in());
    for (int company : tx.findAll(organisations.name, name)) {
      for (workers.seek(company); workers.next(); ) {
        if (workers.neighbour() != except) {
          staff.add(workers.neighbour());
        }
      }
    }
    return staff.build().toArray();
  }

  private double weight(EdgeCursor classmate) {
    return Math.abs((double) classmate.intField(ownYear) - classmate.intField(friendsYear)) + 1;
  }
}
