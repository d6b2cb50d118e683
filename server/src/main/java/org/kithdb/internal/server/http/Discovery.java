package org.kithdb.internal.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.neo4j.Product;
import org.kithdb.internal.server.net.BrowserGuard;

/**
 * Tells Neo4j's clients, which ask the root for JSON, what the server is and where its ports are.
 */
public final class Discovery {
  private final boolean overTls;
  private final Supplier<@Nullable InetSocketAddress> bolt;

  /** {@code bolt} gives Bolt's address, if it has one. */
  public Discovery(boolean overTls, Supplier<@Nullable InetSocketAddress> bolt) {
    this.overTls = overTls;
    this.bolt = bolt;
  }

  static boolean isWantedBy(HttpRequest head) {
    return Envelope.acceptedBy(head).findFirst().filter(Responses.JSON::equals).isPresent();
  }

  Map<String, String> describe(HttpRequest head) {
    String host = head.headers().get(HttpHeaderNames.HOST);
    Map<String, String> facts = new TreeMap<>();
    facts.put("query", (overTls ? "https://" : "http://") + host + QueryApi.TEMPLATE);
    InetSocketAddress address = bolt.get();
    if (address != null) {
      String rest =
          (overTls ? "+s://" : "://") + BrowserGuard.withoutPort(host) + ":" + address.getPort();
      facts.put("bolt_direct", "bolt" + rest);
      facts.put("bolt_routing", "neo4j" + rest);
    }
    facts.put("neo4j_version", Product.NEO4J_VERSION);
    facts.put("neo4j_edition", Product.NEO4J_EDITION);
    facts.put("kith_version", Product.KITH_VERSION);
    return facts;
  }
}
