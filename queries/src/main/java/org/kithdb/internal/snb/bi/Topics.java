package org.kithdb.internal.snb.bi;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;

/** Reads the dated list of a tag's messages. */
final class Topics {
  /** A copy of one tag's list, oldest first, which the threads of a scan can share. */
  static final class Topic {
    final int size;
    final int[] messages;
    final int[] authors;
    final long[] dates;

    private Topic(int size) {
      this.size = size;
      messages = new int[size];
      authors = new int[size];
      dates = new long[size];
    }

    /** The places in this list of each author's messages. */
    Groups byAuthor() {
      return Groups.of(size, i -> authors[i]);
    }
  }

  final Adjacency list;
  final int author;
  private final Persons persons;

  Topics(Schema schema) {
    list = schema.list("messagesOfTag");
    author = list.field("author");
    persons = new Persons(schema);
  }

  Topic read(ReadTx tx, int tag) {
    var topic = new Topic(tx.degree(list, tag));
    EdgeCursor tagged = tx.cursor(list);
    tagged.seek(tag);
    for (int i = 0; tagged.next(); i++) {
      topic.messages[i] = tagged.neighbour();
      topic.authors[i] = tagged.intField(author);
      topic.dates[i] = tagged.key();
    }
    return topic;
  }

  /** Each person's messages with a tag, from {@code from} up to, but not including, {@code to}. */
  Tally countByAuthor(ReadTx tx, int tag, long from, long to) {
    Tally counts = Tally.borrow(tx, persons.table);
    EdgeCursor tagged = tx.cursor(list);
    for (tagged.seekFrom(tag, from); tagged.next() && tagged.key() < to; ) {
      counts.add(tagged.intField(author), 1);
    }
    return counts;
  }
}
