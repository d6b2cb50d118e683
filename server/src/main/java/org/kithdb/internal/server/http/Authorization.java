package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.SocketAddress;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.auth.Logins;

/** Logs a client in by its Authorization header: a password (RFC 7617) or a token (RFC 6750). */
final class Authorization {
  private static final String BASIC = "Basic ";
  private static final String BEARER = "Bearer ";

  private Authorization() {}

  /** Throws if there is no password to check, which does not count as a failed login. */
  static CompletableFuture<Login> logIn(Logins logins, HttpHeaders headers, SocketAddress from) {
    if (logins.isOpen()) {
      return logins.logIn("", "", from);
    }
    String token = token(headers);
    if (token != null) {
      return CompletableFuture.completedFuture(logins.resumeSession(token));
    }
    String encoded = credentials(headers, BASIC);
    if (encoded == null) {
      throw missing();
    }
    String pair;
    try {
      pair = new String(Base64.getDecoder().decode(encoded), UTF_8);
    } catch (IllegalArgumentException _) {
      throw missing();
    }
    int colon = pair.indexOf(':');
    if (colon < 0) {
      throw missing();
    }
    return logins.logIn(pair.substring(0, colon), pair.substring(colon + 1), from);
  }

  /** The session's token, if the request has one. */
  static @Nullable String token(HttpHeaders headers) {
    return credentials(headers, BEARER);
  }

  /** Makes a refusal ask for a token. A browser that is asked for Basic opens a dialog. */
  static void challengeForToken(HttpHeaders response) {
    response.set(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer realm=\"Kith\"");
  }

  private static @Nullable String credentials(HttpHeaders headers, String scheme) {
    String header = headers.get(HttpHeaderNames.AUTHORIZATION, "");
    return header.regionMatches(true, 0, scheme, 0, scheme.length())
        ? header.substring(scheme.length()).strip()
        : null;
  }

  private static CallException missing() {
    return new CallException(
        ErrorCode.UNAUTHENTICATED,
        "Give a user and a password, by HTTP Basic, or a session's token.");
  }
}
