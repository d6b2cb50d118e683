package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Organisations;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC11: the earliest jobs in a country of people within two hops.
 *
 * <p>Reads the country's jobs from the earliest on, testing each holder for distance.
 */
public final class Ic11 {
  /** The start person, the country and the first year that does not count. */
  public record Parameters(long personId, String countryName, int workFromYear) {}

  /** A job and its holder. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      String organizationName,
      int organizationWorkFromYear) {}

  /** The operation, as {@code ic11}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic11",
          "The earliest jobs in a country of people within two hops",
          Parameters.class,
          Row.class,
          schema -> new Ic11(schema)::run);

  private static final int LIMIT = 10;

  private final Persons persons;
  private final Places places;
  private final Organisations organisations;
  private final Adjacency jobsByYear;
  private final int companyField;

  private Ic11(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    organisations = new Organisations(schema);
    jobsByYear = schema.list("jobsByYear");
    companyField = jobsByYear.field("company");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TwoHops circle = persons.circle(tx, parameters.personId());
    TopK earliest =
        TopK.borrow(
            tx,
            LIMIT,
            (a, b) -> Text.compare(organisations.name(tx, b), organisations.name(tx, a)));
    EdgeCursor jobs = tx.cursor(jobsByYear);
    jobs.seek(places.findCountry(tx, parameters.countryName()));
    while (jobs.next() && jobs.key() < parameters.workFromYear() && earliest.admits(-jobs.key())) {
      int worker = jobs.neighbour();
      if (circle.contains(worker)) {
        earliest.offer(-jobs.key(), persons.id(tx, worker), jobs.intField(companyField), worker);
      }
    }
    var rows = new ArrayList<Row>(earliest.size());
    for (int rank = 0; rank < earliest.size(); rank++) {
      int worker = earliest.detail(rank);
      rows.add(
          new Row(
              persons.id(tx, worker),
              persons.firstName(tx, worker),
              persons.lastName(tx, worker),
              organisations.name(tx, earliest.row(rank)),
              (int) -earliest.score(rank)));
    }
    return rows;
  }
}
