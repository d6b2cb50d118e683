package org.kithdb.internal.cypher.update;

import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.query.QueryException;

/** The part of a statement that asks for a change, for errors to point at. */
record UpdateLocation(Source source, Object part) {
  QueryException error(QueryException.Kind kind, String detail, String message) {
    return source.error(kind, detail, part, message);
  }

  QueryException wrongType(String message) {
    return error(QueryException.Kind.TYPE, "InvalidArgumentType", message);
  }

  QueryException misfit(String message) {
    return error(QueryException.Kind.TYPE, "InvalidPropertyType", message);
  }

  /** The error for a label, a type or a key that the engine would not declare. */
  QueryException invalidName(SchemaException refused) {
    return error(QueryException.Kind.SEMANTIC, "InvalidName", String.valueOf(refused.getMessage()));
  }
}
