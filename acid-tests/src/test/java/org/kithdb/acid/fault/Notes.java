package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** A graph that grows by numbered notes of 10 kB, so that any snapshot of it can be verified. */
final class Notes {
  static final int NOTE_BYTES = 10_000;

  private Notes() {}

  static void declare(Database database) {
    database.update(
        tx ->
            tx.declare(
                Nodes.of("Note").key("id", Type.LONG).property("text", Type.STRING),
                Edges.of("Note", "AFTER", "Note")));
  }

  static int count(ReadTx tx) {
    return tx.count(tx.schema().table("Note"));
  }

  /** Adds that many in one transaction, each with an edge to the one before. */
  static void add(Database database, int count) {
    database.update(
        tx -> {
          NodeTable notes = tx.schema().table("Note");
          for (int id = count(tx), end = id + count; id < end; id++) {
            int note = tx.addNode(notes, id);
            tx.set(notes.property("text"), note, text(id));
            tx.addEdge(after(tx), note, tx.find(notes, Math.max(0, id - 1)));
          }
        });
  }

  /** Asserts that every note is whole, and returns how many there are. */
  static int verify(ReadTx tx) {
    NodeTable notes = tx.schema().table("Note");
    for (int id = 0; id < count(tx); id++) {
      assertThat(tx.getString(notes.property("text"), tx.find(notes, id))).isEqualTo(text(id));
    }
    assertThat(tx.count(after(tx))).isEqualTo(count(tx));
    return count(tx);
  }

  static void assertHolds(Database database, int count) {
    assertThat(database.read(Notes::verify)).isEqualTo(count);
    assertThat(database.check().faults()).isEmpty();
  }

  private static Relation after(ReadTx tx) {
    return tx.schema().relation("Note", "AFTER", "Note");
  }

  private static String text(int id) {
    return Integer.toString(100_000_000 + id).concat(" ").repeat(NOTE_BYTES / 10);
  }
}
