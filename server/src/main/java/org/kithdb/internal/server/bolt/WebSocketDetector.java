package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.kithdb.internal.server.net.PrefaceDecoder;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.MemoryBudget;

/** Tells a request for a WebSocket from plain Bolt by its first bytes, and then makes way. */
final class WebSocketDetector extends PrefaceDecoder {
  private static final int GET = 'G' << 24 | 'E' << 16 | 'T' << 8 | ' ';

  private final Limits limits;
  private final MemoryBudget budget;
  private final Consumer<HttpHeaders> guard;
  private final Supplier<ChannelHandler> bolt;

  /**
   * {@code guard} throws if a request may have no WebSocket, and {@code bolt} gives the first
   * handler of Bolt's own bytes.
   */
  WebSocketDetector(
      Limits limits,
      MemoryBudget budget,
      Consumer<HttpHeaders> guard,
      Supplier<ChannelHandler> bolt) {
    super(limits.stallTime());
    this.limits = limits;
    this.budget = budget;
    this.guard = guard;
    this.bolt = bolt;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.readableBytes() < Integer.BYTES) {
      return;
    }
    if (in.getInt(in.readerIndex()) == GET) {
      context
          .pipeline()
          .addLast(
              new HttpServerCodec(),
              new HttpObjectAggregator(0, true),
              new WebSocketUpgrade(limits, budget, guard, bolt));
    } else {
      context.pipeline().addLast(bolt.get());
    }
    context.pipeline().remove(this);
  }
}
