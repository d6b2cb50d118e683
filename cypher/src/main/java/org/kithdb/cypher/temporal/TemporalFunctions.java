package org.kithdb.cypher.temporal;

import java.util.List;

/** The table of temporal functions. Their names are in lower case. */
public final class TemporalFunctions {
  private TemporalFunctions() {}

  public static List<TemporalFunction> all() {
    return List.of();
  }
}
