package org.kithdb.internal.cluster;

/** What one member asks of another. The answer does not go through the log. */
record Question(Kind kind, long index, String file, long offset) {
  enum Kind {
    /** Answered by a {@link Profile}. */
    PROFILE,
    /** Asks for a snapshot of at least {@code index}, and is answered by an offer. */
    SNAPSHOT,
    /** Answered by some bytes of the snapshot at {@code index}, and by none at a file's end. */
    READ
  }

  static final Question PROFILE = new Question(Kind.PROFILE, 0, "", 0);
}
