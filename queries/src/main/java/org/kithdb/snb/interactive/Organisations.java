package org.kithdb.snb.interactive;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** The handles of the Organisation table and of the edges that enter it. */
final class Organisations {
  final NodeTable table;
  final Property name;
  final Relation isLocatedIn;
  final Relation studyAt;
  final Property classYear;
  final Relation workAt;
  final Property workFrom;

  Organisations(Schema schema) {
    table = schema.table("Organisation");
    name = table.property("name");
    isLocatedIn = schema.relation("Organisation", "IS_LOCATED_IN", "Place");
    studyAt = schema.relation("Person", "STUDY_AT", "Organisation");
    classYear = studyAt.property("classYear");
    workAt = schema.relation("Person", "WORK_AT", "Organisation");
    workFrom = workAt.property("workFrom");
  }

  String name(ReadTx tx, int organisation) {
    return Text.read(tx, name, organisation);
  }
}
