package org.kithdb.internal.snb;

import java.util.List;
import org.kithdb.schema.Declaration;

/** What a database declares beyond its tables, keys and relations. */
public enum Indexing {
  /** The indexes and derived data that the Java reads need. */
  FULL("Keys, indexes and derived data"),
  /** Nothing, so a node is found by its id or by a scan. */
  KEYS_ONLY("Keys only");

  private final String title;

  Indexing(String title) {
    this.title = title;
  }

  /** The schema for the Interactive reads or, if {@code bi}, for the BI reads too. */
  public List<Declaration> declarations(boolean bi) {
    return switch (this) {
      case FULL -> bi ? SnbSchema.biDeclarations() : SnbSchema.declarations();
      case KEYS_ONLY -> SnbSchema.plainDeclarations();
    };
  }

  /** Its name in a report. */
  public String title() {
    return title;
  }
}
