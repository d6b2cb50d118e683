package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;

/** The list of all messages by date, with the fields that the BI schema keeps in its entries. */
final class Timeline {
  final Adjacency list;
  final int author;
  final int length;
  final int root;

  Timeline(Schema schema) {
    list = schema.list("timeline");
    author = list.field("author");
    length = list.field("message.length");
    root = list.field("message.root");
  }

  /** The messages created from {@code from} up to, but not including, {@code to}. */
  KeySlices between(ReadTx tx, long from, long to) {
    return KeySlices.of(tx, list, from, to);
  }

  /** The day's first instant, in UTC. */
  static long startOf(LocalDate day) {
    return Math.clamp(day.toEpochDay(), Long.MIN_VALUE / Dates.DAY, Long.MAX_VALUE / Dates.DAY)
        * Dates.DAY;
  }
}
