package org.kithdb.cypher;

import java.util.Collection;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.runtime.Tuning;

/** Lets tests in other packages supply procedures that are not made of records, and thresholds. */
public final class Cyphers {
  private Cyphers() {}

  public static Cypher calling(Collection<? extends Callable> callables) {
    return new Cypher(callables);
  }

  public static QueryOptions tuned(QueryOptions options, Tuning tuning) {
    return options.withTuning(tuning);
  }
}
