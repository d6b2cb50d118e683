package org.kithdb.internal.server.bolt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.codec.http.websocketx.WebSocketVersion;
import io.netty.handler.flow.FlowControlHandler;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.net.StallTimer;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.MemoryBudget;

/**
 * Answers the HTTP request that opens a WebSocket (RFC 6455), and then makes way for its frames.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class WebSocketUpgrade extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final String VERSION = WebSocketVersion.V13.toHttpHeaderValue();

  private final Limits limits;
  private final MemoryBudget budget;
  private final Consumer<HttpHeaders> guard;
  private final Supplier<ChannelHandler> bolt;
  private final StallTimer silence;
  private boolean refused;

  WebSocketUpgrade(
      Limits limits,
      MemoryBudget budget,
      Consumer<HttpHeaders> guard,
      Supplier<ChannelHandler> bolt) {
    this.limits = limits;
    this.budget = budget;
    this.guard = guard;
    this.bolt = bolt;
    silence = new StallTimer(limits.stallTime());
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    silence.start(context);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    silence.stop();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    if (refused) {
      return;
    }
    try {
      upgrade(context, request);
    } catch (CallException | WebSocketHandshakeException e) {
      boolean forbidden = e instanceof CallException it && it.code() == ErrorCode.FORBIDDEN;
      refuse(
          context,
          forbidden ? HttpResponseStatus.FORBIDDEN : HttpResponseStatus.BAD_REQUEST,
          e.getMessage());
    }
  }

  private void upgrade(ChannelHandlerContext context, FullHttpRequest request) {
    if (request.decoderResult().isFailure()
        || !VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
      throw Status.invalid(
          "This is Bolt's port, where HTTP can only open a WebSocket. Send other requests to the server's HTTP port.");
    }
    guard.accept(request.headers());
    new WebSocketServerHandshaker13(request.uri(), null, WebSocketFrames.config(limits)) {
      @Override
      protected WebSocketFrameDecoder newWebsocketDecoder() {
        return new WebSocketFrames(limits, budget);
      }
    }.handshake(context.channel(), request).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    context
        .pipeline()
        .addLast(new WebSocketStream(budget), new FlowControlHandler(), bolt.get())
        .remove(this);
  }

  private void refuse(
      ChannelHandlerContext context, HttpResponseStatus status, @Nullable String why) {
    refused = true;
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(why + "\n", UTF_8));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
        .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
    context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
  }
}
