package org.example.railways;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.procedure.Query;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** Finds the cities one line away, nearest first. It resolves its handles once, for all calls. */
final class Nearby implements Query<Nearby.Parameters, Nearby.Row> {
  /** What the caller gives. A nullable component is optional. */
  record Parameters(String city, @Nullable Integer km) {}

  /** The result's columns. */
  record Row(String city, int km) {}

  private final NodeTable cities;
  private final Property name;
  private final Relation rail;
  private final Property length;

  Nearby(Schema schema) {
    cities = schema.table("City");
    name = cities.property("name");
    rail = schema.relation("City", "RAIL", "City");
    length = rail.property("km");
  }

  @Override
  public List<Row> run(ReadTx tx, Parameters given) {
    int start = tx.find(cities, given.city());
    if (start == ReadTx.NONE) {
      throw new KithException("There is no city named %s.".formatted(given.city()));
    }
    List<Row> rows = new ArrayList<>();
    EdgeCursor lines = tx.cursor(rail.out());
    for (lines.seek(start); lines.next(); ) {
      int km = tx.getInt(length, lines.edge());
      if (given.km() == null || km <= given.km()) {
        rows.add(new Row(requireNonNull(tx.getString(name, lines.neighbour())), km));
      }
    }
    rows.sort(comparingInt(Row::km));
    return rows;
  }
}
