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
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.work.MemoryBudget;

/**
 * Carries a stream of bytes in binary frames, whose bounds mean nothing. It passes a frame on in
 * pieces, to a {@link io.netty.handler.flow.FlowControlHandler} that keeps them while the socket
 * rests. So a frame with a million requests is decoded no faster than a bare socket's bytes are.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class WebSocketStream extends ChannelDuplexHandler {
  /** As much as one read of a socket gives. */
  private static final int PIECE_BYTES = 64 << 10;

  private final MemoryReservation kept;
  private long keptBytes;
  private boolean closing;

  WebSocketStream(MemoryBudget budget) {
    kept = new MemoryReservation(budget);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    try {
      switch (message) {
        case BinaryWebSocketFrame _, ContinuationWebSocketFrame _ -> {
          if (!closing) {
            passOn(context, ((WebSocketFrame) message).content());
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

  /** This is reached only once no pieces are kept. */
  @Override
  public void read(ChannelHandlerContext context) {
    keep(0);
    context.read();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    keep(0);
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

  private void passOn(ChannelHandlerContext context, ByteBuf bytes) {
    int size = bytes.readableBytes();
    while (bytes.isReadable()) {
      context.fireChannelRead(
          bytes.readRetainedSlice(Math.min(bytes.readableBytes(), PIECE_BYTES)));
    }
    if (!context.channel().config().isAutoRead()) {
      try {
        keep(keptBytes + size);
      } catch (CallException _) {
        hangUp(context, WebSocketCloseStatus.TRY_AGAIN_LATER);
      }
    }
  }

  private void keep(long bytes) {
    keptBytes = bytes;
    kept.set(bytes);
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
