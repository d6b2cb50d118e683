package org.kithdb.cypher;

import java.util.Collection;
import org.kithdb.internal.cypher.ast.Callable;

/** Lets tests in other packages supply procedures that are not made of records. */
public final class Cyphers {
  private Cyphers() {}

  public static Cypher calling(Collection<? extends Callable> callables) {
    return new Cypher(callables);
  }
}
