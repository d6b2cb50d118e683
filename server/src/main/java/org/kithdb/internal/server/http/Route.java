package org.kithdb.internal.server.http;

import io.netty.handler.codec.http.HttpMethod;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.server.Role;

/**
 * What the server does for one path.
 *
 * @param method GET, which includes HEAD, or POST
 * @param role the least that the caller needs, or null if it need not log in
 * @param blocks whether {@code handler} must stay off the event loops
 * @param handler throws, or sees to it that the request is answered once
 */
record Route(HttpMethod method, @Nullable Role role, boolean blocks, Consumer<Request> handler) {
  boolean allows(HttpMethod asked) {
    return asked.equals(method) || (asked.equals(HttpMethod.HEAD) && method.equals(HttpMethod.GET));
  }

  /** The value of an Allow header. */
  String allowed() {
    return method.equals(HttpMethod.GET) ? "GET, HEAD" : method.name();
  }
}
