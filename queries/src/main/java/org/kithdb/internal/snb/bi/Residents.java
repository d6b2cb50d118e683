package org.kithdb.internal.snb.bi;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;

/** Finds who lives in a country. */
final class Residents {
  private final Places places;
  private final Relation isPartOf;
  private final Relation livesIn;

  Residents(Schema schema) {
    places = new Places(schema);
    isPartOf = schema.relation("Place", "IS_PART_OF", "Place");
    livesIn = schema.relation("Person", "IS_LOCATED_IN", "Place");
  }

  /** The persons in the cities of the country of this name. */
  RowSet of(ReadTx tx, String country) {
    RowSet residents = RowSet.borrow(tx, livesIn.source());
    EdgeCursor cities = tx.cursor(isPartOf.in());
    EdgeCursor persons = tx.cursor(livesIn.in());
    for (cities.seek(places.findCountry(tx, country)); cities.next(); ) {
      residents.addNeighbours(persons, cities.neighbour());
    }
    return residents;
  }

  /** The country that a person lives in, or {@link ReadTx#NONE}. */
  int countryOf(ReadTx tx, int person) {
    return tx.target(isPartOf, tx.target(livesIn, person));
  }
}
