package org.kithdb.internal.server.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.function.Consumer;
import org.kithdb.internal.server.rpc.RpcConnection;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.wire.Frame;

/** Tells RPC from HTTP by a connection's first bytes, and then makes way for that protocol. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
public final class ProtocolSwitch extends ByteToMessageDecoder {
  private final Service service;
  private final Consumer<ChannelPipeline> http;
  private final StallTimer silence;

  /** {@code http} adds the handlers of an HTTP connection. */
  public ProtocolSwitch(Service service, Consumer<ChannelPipeline> http) {
    this.service = service;
    this.http = http;
    silence = new StallTimer(service.limits().stallTime());
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    silence.start(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    silence.stop();
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.readableBytes() < Integer.BYTES) {
      return;
    }
    if (in.getInt(in.readerIndex()) == Frame.PREFACE) {
      in.skipBytes(Integer.BYTES);
      RpcConnection.addTo(context.pipeline(), service);
    } else {
      http.accept(context.pipeline());
    }
    context.pipeline().remove(this);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
