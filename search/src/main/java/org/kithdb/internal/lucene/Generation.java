package org.kithdb.internal.lucene;

import org.apache.lucene.index.DirectoryReader;

/**
 * One state of an index's cache. The indexer holds no snapshot for long, so each document is as of
 * some commit from {@link #first} to {@link #last}. One that no commit has changed between those
 * and a snapshot is right for that snapshot, whichever is the older.
 */
final class Generation {
  final DirectoryReader reader;
  final long first;
  final long last;

  /** The places whose documents are known to be wrong or missing. */
  final long[] stale;

  Generation(DirectoryReader reader, long first, long last, long[] stale) {
    this.reader = reader;
    this.first = first;
    this.last = last;
    this.stale = stale;
  }
}
