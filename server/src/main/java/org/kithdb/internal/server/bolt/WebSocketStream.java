package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.util.ReferenceCountUtil;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/**
 * Carries a stream of bytes in binary frames, whose bounds mean nothing. It holds no bytes and asks
 * for none, so the handlers after it control the flow as they do on a bare socket.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class WebSocketStream extends ChannelDuplexHandler {
  private boolean closing;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    try {
      switch (message) {
        case BinaryWebSocketFrame _, ContinuationWebSocketFrame _ -> {
          if (!closing) {
            context.fireChannelRead(((WebSocketFrame) message).content().retain());
          }
        }
        case PingWebSocketFrame ping -> {
          // Answers must not pile up for a client that does not read.
          if (!closing && context.channel().isWritable()) {
            context.writeAndFlush(new PongWebSocketFrame(ping.content().retain()));
          }
        }
        case PongWebSocketFrame _ -> {}
        case CloseWebSocketFrame _ -> hangUp(context, WebSocketCloseStatus.NORMAL_CLOSURE);
        default -> hangUp(context, WebSocketCloseStatus.INVALID_MESSAGE_TYPE);
      }
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    boolean framed = message instanceof ByteBuf bytes && bytes.isReadable();
    context.write(framed ? new BinaryWebSocketFrame((ByteBuf) message) : message, promise);
  }

  @Override
  public void close(ChannelHandlerContext context, ChannelPromise promise) {
    sayFarewell(context, WebSocketCloseStatus.NORMAL_CLOSURE);
    // The end of a write may have asked for this, and no other write leaves until that returns.
    context.executor().execute(() -> context.close(promise));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof DecoderException && cause.getCause() instanceof CallException refusal) {
      hangUp(
          context,
          refusal.code() == ErrorCode.OVERLOADED
              ? WebSocketCloseStatus.TRY_AGAIN_LATER
              : WebSocketCloseStatus.MESSAGE_TOO_BIG);
    } else if (cause instanceof DecoderException) {
      // Netty's decoder has told the client what was wrong.
      closing = true;
      context.close();
    } else {
      context.fireExceptionCaught(cause);
    }
  }

  private void hangUp(ChannelHandlerContext context, WebSocketCloseStatus status) {
    sayFarewell(context, status);
    context.close();
  }

  /** Nothing waits for it to leave, since the client may be one that has stopped reading. */
  private void sayFarewell(ChannelHandlerContext context, WebSocketCloseStatus status) {
    if (!closing) {
      closing = true;
      context.writeAndFlush(new CloseWebSocketFrame(status));
    }
  }
}
