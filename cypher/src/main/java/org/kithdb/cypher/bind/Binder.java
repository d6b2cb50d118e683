package org.kithdb.cypher.bind;

import java.util.Map;
import org.kithdb.cypher.ast.Bound;
import org.kithdb.cypher.ast.Callable;
import org.kithdb.cypher.ast.Clause;
import org.kithdb.cypher.ast.Source;

public final class Binder {
  private Binder() {}

  public static Bound bind(Clause.Query query, Source source, Map<String, Callable> procedures) {
    throw new UnsupportedOperationException();
  }
}
