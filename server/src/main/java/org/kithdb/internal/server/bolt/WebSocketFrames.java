package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import java.util.List;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.net.StallTimer;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.MemoryBudget;

/**
 * Netty's decoder of frames, with limits on the memory and the time that each takes. It holds a
 * frame until it is whole, and some clients put a whole request in one.
 */
final class WebSocketFrames extends WebSocket13FrameDecoder {
  /**
   * The most before a login, and what a frame may have beyond a request: two of the largest chunks.
   */
  static final int SMALL_BYTES = 128 << 10;

  private final StallTimer unfinished;
  private final MemoryReservation held;
  private boolean trusted;
  private boolean refused;

  WebSocketFrames(Limits limits, MemoryBudget budget) {
    super(config(limits));
    unfinished = new StallTimer(limits.stallTime());
    held = new MemoryReservation(budget);
  }

  static WebSocketDecoderConfig config(Limits limits) {
    int most = Math.clamp((long) limits.requestBytes() + SMALL_BYTES, 0, Integer.MAX_VALUE);
    return WebSocketDecoderConfig.newBuilder().maxFramePayloadLength(most).build();
  }

  /** Allows frames of full size from now on, if the connection has frames. */
  static void trust(ChannelPipeline pipeline) {
    WebSocketFrames frames = pipeline.get(WebSocketFrames.class);
    if (frames != null) {
      frames.trusted = true;
    }
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws Exception {
    if (refused) {
      in.skipBytes(in.readableBytes());
      return;
    }
    super.decode(context, in, out);
    if (out.isEmpty()) {
      hold(in.readableBytes());
    } else {
      unfinished.stop();
      held.set(0);
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    // The client is not to blame while its socket is not read.
    if (actualReadableBytes() > 0 && context.channel().config().isAutoRead()) {
      unfinished.start(context);
    }
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    unfinished.stop();
    held.set(0);
  }

  private void hold(int bytes) {
    try {
      if (!trusted && bytes > SMALL_BYTES) {
        throw Failures.requestTooLarge(SMALL_BYTES);
      }
      held.set(bytes);
    } catch (CallException refusal) {
      refused = true;
      throw refusal;
    }
  }
}
