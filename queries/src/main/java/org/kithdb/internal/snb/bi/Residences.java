package org.kithdb.internal.snb.bi;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;

/** Who lives where. */
final class Residences {
  private final Persons persons;
  private final Places places;
  private final Relation isPartOf;

  Residences(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    isPartOf = schema.relation("Place", "IS_PART_OF", "Place");
  }

  RowSet cities(ReadTx tx, String country) {
    RowSet cities = RowSet.borrow(tx, places.table);
    cities.addNeighbours(tx.cursor(isPartOf.in()), places.findCountry(tx, country));
    return cities;
  }

  RowSet residentsOfCountry(ReadTx tx, String country) {
    RowSet cities = cities(tx, country);
    RowSet residents = RowSet.borrow(tx, persons.table);
    EdgeCursor locals = tx.cursor(persons.isLocatedIn.in());
    for (int i = 0; i < cities.size(); i++) {
      residents.addNeighbours(locals, cities.row(i));
    }
    return residents;
  }

  int[] residentsOfCity(ReadTx tx, long cityId) {
    // A single-valued edge has its source's row.
    return tx.edges(persons.isLocatedIn.in(), tx.find(places.table, cityId));
  }
}
