package org.kithdb.internal.cypher.update;

import org.kithdb.WriteTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Declaration;

/** The part of a statement that asks for a change, for errors to point at. */
record Site(Source source, Object part) {
  QueryException error(QueryException.Kind kind, String detail, String message) {
    return source.error(kind, detail, part, message);
  }

  QueryException wrongType(String message) {
    return error(QueryException.Kind.TYPE, "InvalidArgumentType", message);
  }

  QueryException misfit(String message) {
    return error(QueryException.Kind.TYPE, "InvalidPropertyType", message);
  }

  /** Extends the schema for a change that is about to be made. */
  void declare(Declaration declaration, Graph graph) {
    try {
      ((WriteTx) graph.tx).declare(declaration);
    } catch (SchemaException refused) {
      throw error(
          QueryException.Kind.SEMANTIC, "InvalidName", String.valueOf(refused.getMessage()));
    }
    graph.wrote();
    graph.declared();
  }
}
