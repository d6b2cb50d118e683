package org.kithdb.internal.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.bolt.Drivers;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.exceptions.AuthorizationExpiredException;
import org.neo4j.driver.exceptions.Neo4jException;

@Timeout(60)
class EndedLoginTest {
  private static final String ENDED = "This login has ended";

  private UsersFile users;
  private Served served;

  @BeforeEach
  void serveWithNoUsers(@TempDir Path folder) {
    users = new UsersFile(folder.resolve("users"), 2);
    served = new Served(new ServerOptions().users(users.path()));
  }

  @AfterEach
  void nothingWasWritten() {
    try (Served last = served) {
      Eventually.holdsNothing(last);
      int items = last.database.read(tx -> tx.count(tx.schema().table("Item")));
      assertThat(items).isZero();
    }
  }

  @Test
  void removedUserCannotCommitAndOthersGoOn() {
    users.add("ann", Role.WRITER, "sesame");
    users.add("bob", Role.READER, "sesame");
    try (var ann = connect("ann");
        var bob = connect("bob");
        var tx = ann.beginWrite()) {
      tx.call("add", Map.of("id", 1));
      users.remove("ann");

      assertThatThrownBy(() -> connect("ann")).hasMessageContaining("password is wrong");
      assertThatThrownBy(tx::commit).hasMessageContaining(ENDED);
      assertThatThrownBy(() -> ann.call("count", Map.of())).hasMessageContaining(ENDED);
      assertThat(bob.call("count", Map.of()).rows()).hasSize(1);
    }
  }

  @Test
  void clientLogsInAgainAndHasItsNewRole() {
    users.add("ann", Role.WRITER, "sesame");
    try (var ann = connect("ann")) {
      users.remove("ann");
      users.add("ann", Role.READER, "sesame");

      awaitEnd(ann);
      assertThatThrownBy(() -> ann.call("add", Map.of("id", 1)))
          .hasMessageContaining("needs the role writer");
    }
  }

  @Test
  void newPasswordEndsTheLoginsOfTheOld() {
    users.add("ann", Role.WRITER, "sesame");
    try (var ann = connect("ann")) {
      users.setPassword("ann", "other");

      awaitEnd(ann);
      assertThatThrownBy(() -> ann.call("count", Map.of()))
          .hasMessageContaining("password is wrong");
    }
  }

  @Test
  void firstUserEndsTheLoginsThatNeededNone() {
    try (var nameless = served.connect()) {
      users.add("ann", Role.ADMIN, "sesame");

      awaitEnd(nameless);
      assertThatThrownBy(() -> nameless.call("count", Map.of()))
          .hasMessageContaining("needs a user");
    }
  }

  @Test
  void boltDriverLosesItsTransactionAndLogsInAgain() {
    users.add("ann", Role.WRITER, "sesame");
    try (var driver = Drivers.connect(served, "bolt", AuthTokens.basic("ann", "sesame"));
        var session = driver.session()) {
      var tx = session.beginTransaction();
      tx.run("CREATE (:Item {id: 1})").consume();
      users.remove("ann");
      users.add("ann", Role.READER, "sesame");
      // Any login makes the server look at its users at once.
      connect("ann").close();

      assertThatThrownBy(tx::commit).isInstanceOf(AuthorizationExpiredException.class);
      assertThatThrownBy(() -> driver.executableQuery("CREATE (:Item {id: 1})").execute())
          .isInstanceOfSatisfying(
              Neo4jException.class,
              refusal -> assertThat(refusal.code()).endsWith("Security.Forbidden"));
    }
  }

  private KithClient connect(String user) {
    return KithClient.connect(
        served.server.url(), ClientOptions.defaults().withUser(user, "sesame"));
  }

  private static void awaitEnd(KithClient client) {
    Eventually.holds(
        "the login has ended",
        () ->
            client
                .callAsync("count", Map.of())
                .handle((_, failure) -> String.valueOf(failure).contains(ENDED))
                .join());
  }
}
