package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.SocketAddress;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.auth.Logins;

/** Logs a client in by its Authorization header (RFC 7617). */
final class BasicLogin {
  private static final String SCHEME = "Basic ";

  private BasicLogin() {}

  /** Throws if there is no password to check, which does not count as a failed login. */
  static CompletableFuture<Login> logIn(Logins logins, HttpHeaders headers, SocketAddress from) {
    if (logins.isOpen()) {
      return logins.logIn("", "", from);
    }
    String header = headers.get(HttpHeaderNames.AUTHORIZATION, "");
    if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw missing();
    }
    String pair;
    try {
      pair =
          new String(Base64.getDecoder().decode(header.substring(SCHEME.length()).strip()), UTF_8);
    } catch (IllegalArgumentException _) {
      throw missing();
    }
    int colon = pair.indexOf(':');
    if (colon < 0) {
      throw missing();
    }
    return logins.logIn(pair.substring(0, colon), pair.substring(colon + 1), from);
  }

  private static CallException missing() {
    return new CallException(
        ErrorCode.UNAUTHENTICATED, "Give a user and a password, by HTTP Basic.");
  }
}
