package org.kithdb.internal.snb.graph;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;

/** The handles of the Place table. */
public final class Places {
  public final NodeTable table;
  public final Property id;
  public final Property name;
  public final Property type;

  public Places(Schema schema) {
    table = schema.table("Place");
    id = table.property("id");
    name = table.property("name");
    type = table.property("type");
  }

  /** The country of this name, which a city or a continent may share, or {@link ReadTx#NONE}. */
  public int findCountry(ReadTx tx, String countryName) {
    for (int place : tx.findAll(name, countryName)) {
      if ("country".equals(tx.getString(type, place))) {
        return place;
      }
    }
    return NONE;
  }

  public String name(ReadTx tx, int place) {
    return Text.read(tx, name, place);
  }
}
