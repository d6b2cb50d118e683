package org.kithdb.internal.snb.data;

import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.snb.data.rows.FileLoad;

/** The reading of a graph's files, all of which have been found. */
interface Plan {
  /** How the files spell their rows. */
  Format format();

  /** The size on disk of all the files. */
  long bytes();

  void run(FileLoad files);
}
