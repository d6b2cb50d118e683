package org.kithdb.internal.server.bolt;

import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.HttpHeaders;
import org.kithdb.internal.server.net.BrowserGuard;
import org.kithdb.internal.server.net.RequestLimiter;
import org.kithdb.internal.server.work.Service;

/** What a server's Bolt connections share. */
public final class Bolt {
  private final Service service;

  private final int httpPort;
  private final boolean overTls;

  /** Serves a service's Cypher. Pages of the same host's {@code httpPort} may connect too. */
  public Bolt(Service service, int httpPort, boolean overTls) {
    this.service = service;
    this.httpPort = httpPort;
    this.overTls = overTls;
  }

  /** The first handler of a new connection to Bolt's own port, which also takes WebSockets. */
  public ChannelHandler newHandler() {
    return new WebSocketDetector(
        service.limits(), service.budget(), this::guard, () -> newHandshake(service));
  }

  /** Whether a connection's first four bytes are those of a Bolt driver. */
  public static boolean isPreface(int firstBytes) {
    return firstBytes == Handshake.PREFACE;
  }

  private void guard(HttpHeaders upgrade) {
    BrowserGuard.checkBeside(httpPort, upgrade, !service.logins().isOpen(), overTls);
  }

  /** The first handler of Bolt's own bytes, on any port. */
  public static ChannelHandler newHandshake(Service service) {
    return new Handshake(
        service.limits().stallTime(),
        (pipeline, version) -> {
          var decoder =
              new ChunkDecoder(
                  new RequestLimiter(
                      service.limits(), service.budget(), ChunkDecoder.STRANGER_BYTES));
          pipeline.addLast(decoder, new BoltConnection(service, decoder, version));
        });
  }
}
