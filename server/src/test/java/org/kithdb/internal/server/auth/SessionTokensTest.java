package org.kithdb.internal.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.server.Role;

class SessionTokensTest {
  private static final PasswordHash PASSWORD = PasswordHash.of("secret", 1);

  private final Account ada = new Account("ada", Role.ADMIN, PASSWORD);
  private final Account bob = new Account("bob", Role.READER, PASSWORD);
  private final UsersSnapshot users =
      new UsersSnapshot(new TreeMap<>(Map.of("ada", ada, "bob", bob)));
  private final AtomicLong now = new AtomicLong();
  private final SessionTokens tokens = new SessionTokens(now::get);

  @Test
  void tokenExpires() {
    String token = tokens.issue(ada);
    now.set(SessionTokens.LIFETIME.toNanos() - 1);
    assertThat(tokens.find(token, users)).isEqualTo(ada);
    now.incrementAndGet();
    assertThat(tokens.find(token, users)).isNull();
  }

  @Test
  void userWithTooManyTokensLosesOnlyItsOwnOldest() {
    String adas = tokens.issue(ada);
    List<String> bobs =
        Stream.generate(() -> tokens.issue(bob)).limit(SessionTokens.MOST_PER_USER + 1).toList();
    assertThat(tokens.find(bobs.get(0), users)).isNull();
    assertThat(tokens.find(bobs.get(1), users)).isEqualTo(bob);
    assertThat(tokens.find(adas, users)).isEqualTo(ada);
  }
}
