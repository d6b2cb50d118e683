package org.kithdb.internal.server.http;

import static io.netty.handler.codec.http.HttpMethod.DELETE;
import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.HEAD;
import static io.netty.handler.codec.http.HttpMethod.POST;

import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.auth.Logins;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.server.Role;

/** Trades a password for a token, says who the caller is, and ends a token. */
final class SessionRoute {
  static final String PATH = "/v1/session";

  private static final List<HttpMethod> METHODS = List.of(GET, HEAD, POST, DELETE);

  record Credentials(String user, String password) {}

  record Started(String token, String user, String role) {}

  /** The user is null on a server that has none. */
  record Identity(@Nullable String user, String role) {}

  private final Logins logins;

  SessionRoute(Logins logins) {
    this.logins = logins;
  }

  Route route(HttpMethod method) {
    return method.equals(POST)
        ? new Route(METHODS, null, false, this::start)
        : new Route(
            METHODS,
            Role.READER,
            false,
            method.equals(DELETE) ? this::end : SessionRoute::identify);
  }

  private void start(Request request) {
    Credentials given = RecordShape.of(Credentials.class).bind(request.json());
    var _ =
        logins
            .logIn(given.user, given.password, request.clientAddress())
            .thenApply(
                login ->
                    JsonWriter.value(
                        new Started(
                            logins.startSession(login), login.user(), login.role().toString())))
            .whenComplete(
                (json, failure) ->
                    request.finish(json, failure == null ? null : Failures.explain(failure)));
  }

  private static void identify(Request request) {
    Login login = request.login();
    String user = login.user().isEmpty() ? null : login.user();
    request.answer(Responses.value(new Identity(user, login.role().toString())));
  }

  private void end(Request request) {
    String token = Authorization.token(request.head().headers());
    if (token != null) {
      logins.endSession(token);
    }
    request.answer(Responses.value(Map.of()));
  }
}
