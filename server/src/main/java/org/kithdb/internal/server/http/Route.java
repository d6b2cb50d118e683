package org.kithdb.internal.server.http;

import static java.util.stream.Collectors.joining;

import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.server.Role;

/**
 * What the server does for one path.
 *
 * @param methods the ones that it takes
 * @param role the least that the caller needs, or null if it need not log in
 * @param blocks whether {@code handler} must stay off the event loops
 * @param handler throws, or sees to it that the request is answered once
 */
record Route(
    List<HttpMethod> methods, @Nullable Role role, boolean blocks, Consumer<Request> handler) {
  /** For one method. GET includes HEAD. */
  Route(HttpMethod method, @Nullable Role role, boolean blocks, Consumer<Request> handler) {
    this(
        method.equals(HttpMethod.GET) ? List.of(method, HttpMethod.HEAD) : List.of(method),
        role,
        blocks,
        handler);
  }

  boolean allows(HttpMethod asked) {
    return methods.contains(asked);
  }

  /** The value of an Allow header. */
  String allowed() {
    return methods.stream().map(HttpMethod::name).collect(joining(", "));
  }
}
