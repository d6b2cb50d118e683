package org.kithdb.internal.snb.graph;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TwoHops;

/** The handles of the Person table and of the edges that leave it. */
public final class Persons {
  public final NodeTable table;
  public final Property id;
  public final Property firstName;
  public final Property lastName;
  public final Property gender;
  public final Property birthday;
  public final Property creationDate;
  public final Property locationIp;
  public final Property browserUsed;
  public final Property speaks;
  public final Property email;
  public final Relation isLocatedIn;
  public final Relation knows;
  public final Relation hasInterest;

  public Persons(Schema schema) {
    table = schema.table("Person");
    id = table.property("id");
    firstName = table.property("firstName");
    lastName = table.property("lastName");
    gender = table.property("gender");
    birthday = table.property("birthday");
    creationDate = table.property("creationDate");
    locationIp = table.property("locationIP");
    browserUsed = table.property("browserUsed");
    speaks = table.property("speaks");
    email = table.property("email");
    isLocatedIn = schema.relation("Person", "IS_LOCATED_IN", "Place");
    knows = schema.relation("Person", "KNOWS", "Person");
    hasInterest = schema.relation("Person", "HAS_INTEREST", "Tag");
  }

  public int find(ReadTx tx, long personId) {
    return tx.find(table, personId);
  }

  public long id(ReadTx tx, int person) {
    return tx.getLong(id, person);
  }

  public String firstName(ReadTx tx, int person) {
    return Text.read(tx, firstName, person);
  }

  public String lastName(ReadTx tx, int person) {
    return Text.read(tx, lastName, person);
  }

  public long birthdayMillis(ReadTx tx, int person) {
    return tx.getInt(birthday, person) * Dates.DAY;
  }

  public int city(ReadTx tx, int person) {
    return tx.target(isLocatedIn, person);
  }

  public boolean areFriends(ReadTx tx, int person, int other) {
    return tx.findEdge(knows, person, other) != NONE;
  }

  public EdgeCursor friends(ReadTx tx) {
    return tx.cursor(knows.out());
  }

  /** A person's friends and their friends. */
  public TwoHops circle(ReadTx tx, long personId) {
    return TwoHops.around(tx, knows, find(tx, personId));
  }
}
