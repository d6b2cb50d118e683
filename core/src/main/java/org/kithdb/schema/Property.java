package org.kithdb.schema;

/**
 * One column of a table.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Property {
  /** The table that it belongs to. */
  Table table();

  /** Its name, unique within the table. */
  String name();

  /** What it holds. */
  Type type();

  /** Whether the database computes it, so that it cannot be set. */
  boolean isDerived();
}
