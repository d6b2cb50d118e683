package org.kithdb.schema;

/**
 * An extra label, which each node of one table bears or not.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Label {
  /** The table whose nodes may bear it. */
  NodeTable table();

  /** Its name. */
  String name();
}
