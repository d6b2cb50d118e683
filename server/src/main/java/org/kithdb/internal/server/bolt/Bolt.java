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

  /** The first handler of a new connection. */
  public ChannelHandler newHandler() {
    return new WebSocketDetector(
        service.limits(), service.budget(), this::guard, this::newHandshake);
  }

  private void guard(HttpHeaders upgrade) {
    BrowserGuard.checkBeside(httpPort, upgrade, !service.logins().isOpen(), overTls);
  }

  private ChannelHandler newHandshake() {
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
