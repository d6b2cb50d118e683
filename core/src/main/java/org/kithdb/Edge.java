package org.kithdb;

import org.kithdb.schema.Relation;

/** An edge, read by name. */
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
