package org.kithdb;

import org.kithdb.schema.Relation;

/**
 * An edge, read by name.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public non-sealed interface Edge extends Entity {
  @Override
  Relation table();

  /** Its type. */
  String type();

  /** The node that it leaves. */
  Node source();

  /** The node that it enters. */
  Node target();
}
