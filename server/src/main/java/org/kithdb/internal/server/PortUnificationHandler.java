package org.kithdb.internal.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import java.util.List;
import java.util.function.Consumer;
import org.kithdb.internal.server.bolt.Bolt;
import org.kithdb.internal.server.net.PrefaceDecoder;
import org.kithdb.internal.server.rpc.RpcConnection;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.wire.Frame;

/**
 * Tells RPC, Bolt and HTTP apart by a connection's first bytes, and then makes way for that
 * protocol.
 */
final class PortUnificationHandler extends PrefaceDecoder {
  private final Service service;
  private final boolean servesBolt;
  private final Consumer<ChannelPipeline> http;

  /** {@code http} adds the handlers of an HTTP connection. */
  PortUnificationHandler(Service service, boolean servesBolt, Consumer<ChannelPipeline> http) {
    super(service.limits().stallTime());
    this.service = service;
    this.servesBolt = servesBolt;
    this.http = http;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.readableBytes() < Integer.BYTES) {
      return;
    }
    if (in.getUnsignedMedium(in.readerIndex()) == Frame.MAGIC) {
      int version = in.readInt() & 0xFF;
      RpcConnection.addTo(context.pipeline(), service, version);
    } else if (!Bolt.isPreface(in.getInt(in.readerIndex()))) {
      http.accept(context.pipeline());
    } else if (servesBolt) {
      context.pipeline().addLast(Bolt.newHandshake(service));
    } else {
      in.skipBytes(in.readableBytes());
      context.close();
    }
    context.pipeline().remove(this);
  }
}
