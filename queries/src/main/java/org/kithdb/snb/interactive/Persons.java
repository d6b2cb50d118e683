package org.kithdb.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TwoHops;

/** The handles of the Person table and of the edges that leave it. */
final class Persons {
  final NodeTable table;
  final Property id;
  final Property firstName;
  final Property lastName;
  final Property gender;
  final Property birthday;
  final Property creationDate;
  final Property locationIp;
  final Property browserUsed;
  final Property speaks;
  final Property email;
  final Relation isLocatedIn;
  final Relation knows;
  final Relation hasInterest;

  Persons(Schema schema) {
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

  int find(ReadTx tx, long personId) {
    return tx.find(table, personId);
  }

  long id(ReadTx tx, int person) {
    return tx.getLong(id, person);
  }

  String firstName(ReadTx tx, int person) {
    return Text.read(tx, firstName, person);
  }

  String lastName(ReadTx tx, int person) {
    return Text.read(tx, lastName, person);
  }

  long birthdayMillis(ReadTx tx, int person) {
    return tx.getInt(birthday, person) * Dates.DAY;
  }

  int city(ReadTx tx, int person) {
    return tx.target(isLocatedIn, person);
  }

  boolean areFriends(ReadTx tx, int person, int other) {
    return tx.findEdge(knows, person, other) != NONE;
  }

  EdgeCursor friends(ReadTx tx) {
    return tx.cursor(knows.out());
  }

  /** A person's friends and their friends. */
  TwoHops circle(ReadTx tx, long personId) {
    return TwoHops.around(tx, knows, find(tx, personId));
  }
}
