package org.kithdb.internal.snb.graph;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** The handles of the Organisation table and of the edges that enter it. */
public final class Organisations {
  public final NodeTable table;
  public final Property name;
  public final Relation isLocatedIn;
  public final Relation studyAt;
  public final Property classYear;
  public final Relation workAt;
  public final Property workFrom;

  public Organisations(Schema schema) {
    table = schema.table("Organisation");
    name = table.property("name");
    isLocatedIn = schema.relation("Organisation", "IS_LOCATED_IN", "Place");
    studyAt = schema.relation("Person", "STUDY_AT", "Organisation");
    classYear = studyAt.property("classYear");
    workAt = schema.relation("Person", "WORK_AT", "Organisation");
    workFrom = workAt.property("workFrom");
  }

  public String name(ReadTx tx, int organisation) {
    return Text.read(tx, name, organisation);
  }
}
