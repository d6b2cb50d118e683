package org.kithdb.internal.catalog;

import org.kithdb.schema.Declaration;

/** An element that one declaration made, and that the checkpoint restores from it. */
public interface Declared {
  Declaration declaration();
}
