package org.kithdb.internal.catalog;

import org.kithdb.error.SchemaException;
import org.kithdb.internal.value.Values;

/** The rule for the names of labels, edge types, properties and all that is declared. */
public final class Identifiers {
  private static final int MAX_LENGTH = 1000;

  private Identifiers() {}

  /** Returns a name, or throws if it cannot be one. */
  public static String requireValid(String name) {
    if (name.isEmpty() || name.length() > MAX_LENGTH || !Values.isWellFormed(name)) {
      throw new SchemaException(
          "Everything in a schema needs a name of 1 to %d Unicode characters."
              .formatted(MAX_LENGTH));
    }
    return name;
  }
}
