package org.kithdb.internal.engine;

import org.kithdb.Database;

/** Reaches the switch that no user has. */
public final class Validation {
  private Validation() {}

  /** From now on a parked writer goes on, whatever its replay answers. */
  public static void switchOff(Database database) {
    OpenWriters.of(database).validates = false;
  }
}
