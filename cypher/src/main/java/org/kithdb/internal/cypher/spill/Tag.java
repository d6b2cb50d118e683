package org.kithdb.internal.cypher.spill;

/**
 * The first byte of a value in a spill file. Numbers and lengths are variable-length integers. Only
 * the statement that wrote a file reads it, so this is no part of the database's format.
 */
enum Tag {
  NULL,
  INTEGER,
  /** Its bits. */
  FLOAT,
  /** The length, then each UTF-16 unit as a number, so that a lone surrogate survives. */
  TEXT,
  NODE,
  EDGE,
  /** The number of edges, the first node, then each edge and the node that it leads to. */
  PATH,
  /** As a path. */
  TRAIL,
  /** The size. */
  UNREAD_EDGES,
  /** The first item, the last, and the step. */
  RANGE,
  /** The size, then the items. */
  LIST,
  /** The size, then each key and its value. */
  MAP,
  /** A length, then the value as the database would store it. */
  STORABLE,
  /** Its number among the {@link SharedValues}. */
  PINNED;

  private static final Tag[] ALL = values();

  @SuppressWarnings("EnumOrdinal")
  int code() {
    return ordinal();
  }

  static Tag of(int code) {
    return ALL[code];
  }
}
