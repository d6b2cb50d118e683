package org.kithdb.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;

/** The handles of the Place table. */
final class Places {
  final NodeTable table;
  final Property id;
  final Property name;
  final Property type;

  Places(Schema schema) {
    table = schema.table("Place");
    id = table.property("id");
    name = table.property("name");
    type = table.property("type");
  }

  /** The country of this name, which a city or a continent may share, or {@link ReadTx#NONE}. */
  int findCountry(ReadTx tx, String countryName) {
    for (int place : tx.findAll(name, countryName)) {
      if ("country".equals(tx.getString(type, place))) {
        return place;
      }
    }
    return NONE;
  }

  String name(ReadTx tx, int place) {
    return Text.read(tx, name, place);
  }
}
