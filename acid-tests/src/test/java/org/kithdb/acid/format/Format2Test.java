package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.acid.format.Fixture.FORMAT_2;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;

/** If this fails, users' databases no longer open. Mend the code: the fixture never changes. */
class Format2Test {
  @TempDir Path folder;

  @BeforeEach
  void unpack() throws IOException {
    FORMAT_2.unpack(folder);
  }

  @Test
  void theFixtureOpensWholeReadOnlyAfterRecoveryAndAfterACleanClose() {
    for (boolean readOnly : List.of(true, false, false)) {
      try (Database db = Database.open(folder, Options.defaults().withReadOnly(readOnly))) {
        assertThat(db.read(FixtureWriter::listing)).containsExactlyElementsOf(FORMAT_2.listing());
        assertThat(db.check().faults()).isEmpty();
      }
    }
    assertThat(UsersFile.of(folder).roles()).containsEntry("admin-user", Role.ADMIN).hasSize(3);
  }

  @Test
  void theFixtureKeepsItsRulesAndTakesMoreWrites() {
    try (Database db = Database.open(folder)) {
      for (String prefix : List.of("Saved", "Logged")) {
        assertThatThrownBy(
                () ->
                    db.update(tx -> tx.createNode(prefix + "Star", Map.of("n", 7, "name", "twin"))))
            .isInstanceOf(ConstraintException.class);
        new SampleGraph(db, prefix).change(3);
      }
      new SchemalessSample("New").create(db);
      assertThat(db.check().faults()).isEmpty();
    }
  }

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
