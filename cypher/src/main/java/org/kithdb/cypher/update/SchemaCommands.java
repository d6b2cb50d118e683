package org.kithdb.cypher.update;

import org.kithdb.ReadTx;
import org.kithdb.cypher.ast.SchemaCommand;
import org.kithdb.query.QueryResult;

public final class SchemaCommands {
  private SchemaCommands() {}

  public static QueryResult run(SchemaCommand command, ReadTx tx) {
    throw new UnsupportedOperationException();
  }
}
