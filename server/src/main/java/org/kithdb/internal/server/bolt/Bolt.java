package org.kithdb.internal.server.bolt;

import io.netty.channel.ChannelHandler;
import org.kithdb.internal.server.neo4j.ConflictHistory;
import org.kithdb.internal.server.net.RequestLimiter;
import org.kithdb.internal.server.work.Service;

/** What a server's Bolt connections share. */
public final class Bolt {
  private final Service service;
  private final ConflictHistory conflicts = new ConflictHistory();

  /** Serves a service's Cypher. */
  public Bolt(Service service) {
    this.service = service;
  }

  /** The first handler of a new connection. */
  public ChannelHandler newHandler() {
    return new Handshake(
        service.limits().stallTime(),
        (pipeline, version) -> {
          var decoder =
              new ChunkDecoder(
                  new RequestLimiter(
                      service.limits(), service.budget(), ChunkDecoder.STRANGER_BYTES));
          pipeline.addLast(decoder, new BoltConnection(service, conflicts, decoder, version));
        });
  }
}
