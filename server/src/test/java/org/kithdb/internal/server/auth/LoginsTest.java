package org.kithdb.internal.server.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.client.ErrorCode.OVERLOADED;
import static org.kithdb.client.ErrorCode.RATE_LIMITED;
import static org.kithdb.client.ErrorCode.UNAUTHENTICATED;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.client.CallException;
import org.kithdb.server.Role;

/** The addresses here are only labels: nothing listens or connects. */
class LoginsTest {
  private static final SocketAddress HERE = address("127.0.0.1");

  private final Queue<Runnable> hashes = new ArrayDeque<>();
  private long now = -5;
  private UsersFile users;
  private Logins logins;

  @BeforeEach
  void addAnn(@TempDir Path folder) {
    users = new UsersFile(folder.resolve("users"), 2);
    users.add("ann", Role.WRITER, "sésame");
    logins = new Logins(users, hashes::add, new LoginRateLimiter(() -> now));
  }

  @Test
  void rightPasswordIsHashedOnceHoweverManyAsk() {
    var waiting =
        IntStream.range(0, 50).mapToObj(_ -> logins.logIn("ann", "sésame", HERE)).toList();
    hashes.remove().run();

    assertThat(waiting).extracting(LoginsTest::outcome).containsOnly(Role.WRITER);
    assertThat(outcome(logins.logIn("ann", "sésame", HERE))).isEqualTo(Role.WRITER);
    assertThat(hashes).isEmpty();
    assertThat(logIn("anns", "ésame", HERE)).isEqualTo(UNAUTHENTICATED);
  }

  @Test
  void unknownUserIsHashedTooAndGainsNothingByAnothersPassword() {
    var login = logins.logIn("bob", "sésame", HERE);
    hashes.remove().run();
    assertThat(outcome(login)).isEqualTo(UNAUTHENTICATED);
  }

  @Test
  void guessesCountAsTheyStartAndAreForgivenWithTime() {
    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(Role.WRITER);
    var rateLimiter =
        IntStream.range(0, 30).mapToObj(i -> logins.logIn("ann", "g" + i, HERE)).toList();
    assertThat(hashes).hasSize(LoginRateLimiter.BURST);
    assertThat(outcome(rateLimiter.getLast())).isEqualTo(RATE_LIMITED);

    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(RATE_LIMITED);
    assertThat(logIn("ann", "sésame", address("127.0.0.2"))).isEqualTo(Role.WRITER);

    now += LoginRateLimiter.INTERVAL.toNanos();
    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(Role.WRITER);
    assertThat(logIn("ann", "wrong", HERE)).isEqualTo(UNAUTHENTICATED);
    assertThat(logIn("ann", "wrong", HERE)).isEqualTo(RATE_LIMITED);
  }

  @Test
  void oneNetworkSharesALimitAndOnlySoManyAreRemembered() {
    var rateLimiter = new LoginRateLimiter(() -> 0);
    IntStream.range(0, LoginRateLimiter.BURST)
        .forEach(i -> rateLimiter.count(address("2001:db8::" + i)));
    assertThat(rateLimiter.allows(address("2001:db8::ffff"))).isFalse();

    IntStream.range(0, LoginRateLimiter.MOST_ADDRESSES)
        .forEach(i -> rateLimiter.count(address("2001:db8:1:" + i + "::")));
    assertThat(rateLimiter.allows(address("2001:db8::ffff"))).isTrue();
  }

  @Test
  void fullQueueRefusesAtOnce() {
    var busy =
        new Logins(
            users,
            _ -> {
              throw new RejectedExecutionException();
            },
            new LoginRateLimiter(() -> 0));
    assertThat(outcome(busy.logIn("ann", "sésame", HERE))).isEqualTo(OVERLOADED);
  }

  @Test
  void changedPasswordReplacesTheRememberedOne() {
    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(Role.WRITER);
    users.setPassword("ann", "other");
    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(UNAUTHENTICATED);
    assertThat(logIn("ann", "other", HERE)).isEqualTo(Role.WRITER);
  }

  @Test
  void losingTheUsersNeverOpensTheServer() throws IOException {
    users.remove("ann");
    assertShut();
    Files.writeString(users.path(), "kith-users 1\nann admin\n");
    assertShut();
    assertThatThrownBy(() -> new Logins(users)).hasMessageContaining("users:2: expected a name");
    Files.delete(users.path());
    assertShut();
  }

  @Test
  void withoutUsersOnlyLoopbackIsServed() {
    InetAddress everywhere = InetAddress.ofLiteral("0.0.0.0");
    assertThat(logins.requireFitFor(everywhere)).isEqualTo(everywhere);
    users.remove("ann");
    assertThatThrownBy(() -> new Logins(users).requireFitFor(everywhere))
        .hasMessageContaining("only on loopback");
  }

  @Test
  void fileIsPrivateAndKeepsEveryConcurrentChange() throws IOException {
    IntStream.range(0, 8).parallel().forEach(i -> users.add("u" + i, Role.READER, "hidden"));
    assertThat(users.roles()).hasSize(9);
    assertThat(users.path()).content().doesNotContain("hidden");
    assertThat(Files.getPosixFilePermissions(users.path()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThatThrownBy(() -> users.add("a b", Role.ADMIN, "x")).hasMessageContaining("name");
    assertThatThrownBy(() -> users.add("b", Role.ADMIN, "")).hasMessageContaining("password");
    assertThatThrownBy(() -> users.add("ann", Role.ADMIN, "x")).hasMessageContaining("already");
  }

  private void assertShut() {
    assertThat(logins.isOpen()).isFalse();
    assertThat(logIn("ann", "sésame", HERE)).isEqualTo(UNAUTHENTICATED);
    assertThat(logIn("", "", HERE)).isEqualTo(UNAUTHENTICATED);
  }

  private Object logIn(String user, String password, SocketAddress from) {
    var login = logins.logIn(user, password, from);
    while (!hashes.isEmpty()) {
      hashes.remove().run();
    }
    return outcome(login);
  }

  private static Object outcome(CompletableFuture<Login> login) {
    return login.isCompletedExceptionally()
        ? ((CallException) login.exceptionNow()).code()
        : login.resultNow().role();
  }

  private static SocketAddress address(String literal) {
    return new InetSocketAddress(InetAddress.ofLiteral(literal), 1);
  }
}
