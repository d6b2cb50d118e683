package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.acid.format.Fixture.FORMAT_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Entity;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.client.CallException;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;
import org.kithdb.server.Role;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** If this fails, users' databases no longer open. Mend the code: the fixture never changes. */
class Format1Test {
  private static final long CHECKPOINTED_COMMIT = 18;
  private static final long LAST_COMMIT = 44;

  @TempDir Path folder;

  @BeforeEach
  void unpack() throws IOException {
    FORMAT_1.unpack(folder);
  }

  @Test
  void everyKindOfChangeIsReplayedFromTheLog() {
    var disk = new LocalDisk(folder);
    Set<Integer> codes = new HashSet<>();
    try (Checkpoints saved = Checkpoints.open(disk)) {
      assertThat(saved.commit()).isEqualTo(CHECKPOINTED_COMMIT);
      Log.replay(
          disk,
          saved.identity(),
          saved.logPosition(),
          saved.commit(),
          (_, record) -> codes.add((int) record.get()));
    }
    assertThat(codes).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8, 9);

    try (Database db = Database.open(folder)) {
      assertThat(db.read(ReadTx::commitNumber)).isEqualTo(LAST_COMMIT);
    }
  }

  @Test
  void holdsAllThatWasWrittenAfterRecoveryAndAfterACleanClose() {
    assertHoldsTheFixture(Options.defaults());
    assertHoldsTheFixture(Options.defaults());
  }

  @Test
  void opensReadOnlyAndStaysAsItIs(@TempDir Path backup) throws IOException {
    assertHoldsTheFixture(Options.defaults().withReadOnly(true));
    try (Database db = Database.open(folder, Options.defaults().withReadOnly(true))) {
      db.backup(backup);
    }
    try (Database db = Database.open(backup)) {
      FORMAT_1.assertHeldBy(db);
      assertThat(db.check().faults()).isEmpty();
    }
    assertThat(new LocalDisk(folder).list()).containsExactlyElementsOf(FORMAT_1.files().keySet());
    FORMAT_1
        .files()
        .forEach((name, bytes) -> assertThat(folder.resolve(name)).hasBinaryContent(bytes));
  }

  @Test
  void idsAreTablesAndRowsEvenWhereTheLogReusedARow() {
    try (Database db = Database.open(folder);
        var tx = db.beginRead()) {
      List<Long> expected =
          Stream.<Table>concat(tx.schema().tables().stream(), tx.schema().relations().stream())
              .flatMap(
                  table -> Listing.rows(tx, table).mapToObj(row -> (long) table.id() << 32 | row))
              .toList();
      assertThat(Listing.ids(tx)).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void nodeThatLostItsLabelHoldsItsKeyNoLonger() {
    try (Database db = Database.open(folder)) {
      for (String label : List.of("SavedRobot", "LoggedRobot")) {
        db.update(tx -> tx.createNode(label, Map.of("id", 1)));
      }
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void declaredTypesStayStrict() {
    try (Database db = Database.open(folder)) {
      assertThatThrownBy(
              () -> db.update(tx -> tx.createNode("SavedRobot", Map.of("id", 999, "age", 1.5))))
          .isInstanceOf(SchemaException.class);
    }
  }

  @Test
  void keysAndIndexesFindTheirRows() {
    try (Database db = Database.open(folder);
        var tx = db.beginRead()) {
      assertThat(tx.find(tx.schema().table("Grain"), 4_200)).isEqualTo(4_200);
      assertThat(tx.findNode("Grain", 4_199)).isEmpty();
      for (String prefix : List.of("Saved", "Logged")) {
        assertThat(tx.find(tx.schema().table(prefix + "Port"), "Östra hamnen")).isEqualTo(1);
        assertThat(tx.findNodes(prefix + "Robot", "name", "Aa"))
            .extracting(Entity::row)
            .containsExactly(0);
        NodeTable robots = tx.schema().table(prefix + "Robot");
        assertThat(tx.findBetween(robots.property("age"), -1, 0)).containsExactly(0, 4, 5);
        robots.properties().forEach(property -> assertFindsEachValue(tx, property));
      }
    }
  }

  @Test
  void usersKeepTheirRolesAndPasswords() {
    assertThat(UsersFile.of(folder).roles())
        .isEqualTo(
            Map.of(
                "reader-user", Role.READER, "writer-user", Role.WRITER, "admin-user", Role.ADMIN));
    var options = new ServerOptions().port(0).withoutBolt().users(folder.resolve("users"));
    try (Database db = Database.open(folder);
        Server server = Server.start(db, options)) {
      assertThat(proceduresFor(server, "reader-user", "pässword of the reader")).isNotEmpty();
      assertThatThrownBy(() -> proceduresFor(server, "admin-user", "pässword of the reader"))
          .isInstanceOf(CallException.class)
          .hasMessageContaining("password is wrong");
    }
  }

  @Test
  void newerUsersFileIsNamedAndNotCalledDamage() throws IOException {
    Path users = folder.resolve("users");
    Files.writeString(users, Files.readString(users).replace("kith-users 1", "kith-users 99"));

    assertThatThrownBy(UsersFile.of(folder)::roles)
        .isInstanceOf(UnsupportedFormatException.class)
        .hasMessageContainingAll(users.toString(), "kith-users 99", "newer Kith");
  }

  @Test
  void takesMoreWritesAndKeepsThem() {
    List<String> written;
    try (Database db = Database.open(folder)) {
      assertThatThrownBy(
              () ->
                  db.update(
                      tx ->
                          tx.createNode(
                              "SavedRobot", Map.of("id", 999, "callSign", "call sign 0"))))
          .isInstanceOf(ConstraintException.class);
      var saved = new SampleGraph(db, "Saved");
      saved.change(3);
      saved.growHub(600);
      new SampleGraph(db, "Logged").change(2);
      new SampleGraph(db, "New").create();
      written = db.read(Listing::of);
    }
    assertThat(written).anyMatch(line -> line.contains("Renamed in round 3"));
    assertHolds(written);
  }

  private void assertHoldsTheFixture(Options options) {
    try (Database db = Database.open(folder, options)) {
      FORMAT_1.assertHeldBy(db);
      assertThat(db.check().faults()).isEmpty();
    }
  }

  private void assertHolds(List<String> listing) {
    try (Database db = Database.open(folder)) {
      assertThat(db.read(Listing::of)).containsExactlyElementsOf(listing);
      assertThat(db.check().faults()).isEmpty();
    }
  }

  private static void assertFindsEachValue(ReadTx tx, Property property) {
    for (int row : Listing.rows(tx, property.table()).toArray()) {
      Object value = tx.get(property, row);
      if (value != null && !value.equals(Double.NaN)) {
        assertThat(tx.findAll(property, value)).as("%s = %s", property, value).contains(row);
      }
    }
  }

  private static List<?> proceduresFor(Server server, String user, String password) {
    var options = ClientOptions.defaults().withUser(user, password);
    try (KithClient client = KithClient.connect(server.url(), options)) {
      return client.procedures();
    }
  }
}
