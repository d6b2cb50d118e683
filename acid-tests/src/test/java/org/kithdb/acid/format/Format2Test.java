package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;

/** What is written in today's format reads back, from its log and from its checkpoint. */
class Format2Test {
  @Test
  void holdsAllThatWasWrittenAfterRecoveryAndAfterACleanClose() {
    var disk = new SimulatedDisk();
    List<String> written;
    SimulatedDisk killed;
    try (Database db = Databases.open(disk, Options.defaults())) {
      var saved = new SampleGraph(db, "Saved");
      saved.create();
      saved.growHub(540);
      saved.change(1);
      db.checkpoint();
      saved.change(2);
      var logged = new SampleGraph(db, "Logged");
      logged.create();
      logged.change(1);
      written = db.read(Format2Test::contents);
      killed = disk.afterKill();
    }
    for (SimulatedDisk reopened : List.of(killed, killed, disk)) {
      try (Database db = Databases.open(reopened, Options.defaults())) {
        assertThat(db.read(Format2Test::contents)).containsExactlyElementsOf(written);
        assertThat(db.check().faults()).isEmpty();
      }
    }
  }

  private static List<String> contents(ReadTx tx) {
    return Stream.concat(Listing.of(tx).stream(), Listing.ids(tx).stream().map(String::valueOf))
        .toList();
  }
}
