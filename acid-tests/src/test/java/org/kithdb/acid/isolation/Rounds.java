package org.kithdb.acid.isolation;

/** How often a test that depends on thread timing is run. */
final class Rounds {
  static final int COUNT = Integer.getInteger("acid.rounds", 1);

  private Rounds() {}
}
