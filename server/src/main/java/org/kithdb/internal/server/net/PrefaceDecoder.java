package org.kithdb.internal.server.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.time.Duration;

/** Reads a connection's first bytes, and hangs up if they are slow to come or anything fails. */
public abstract class PrefaceDecoder extends ByteToMessageDecoder {
  private final StallTimer silence;

  /** It must have left the pipeline within {@code stallTime}. */
  protected PrefaceDecoder(Duration stallTime) {
    silence = new StallTimer(stallTime);
  }

  @Override
  public final void handlerAdded(ChannelHandlerContext context) {
    silence.start(context);
  }

  @Override
  protected final void handlerRemoved0(ChannelHandlerContext context) {
    silence.stop();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
  public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
