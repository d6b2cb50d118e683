package org.kithdb.server.rpc;

import io.netty.channel.ChannelHandlerContext;
import org.kithdb.server.net.Charge;
import org.kithdb.server.net.StallTimer;
import org.kithdb.server.work.Failures;
import org.kithdb.server.work.Limits;
import org.kithdb.server.work.Service;
import org.kithdb.wire.FrameDecoder;

/**
 * Refuses a frame by its length, before any of it is buffered, and bounds the time that it takes.
 */
final class RequestDecoder extends FrameDecoder {
  /** Enough for a login, and all that a stranger is trusted with. */
  private static final int FIRST_FRAME_BYTES = 1024;

  private final Limits limits;
  private final Charge charge;
  private final StallTimer unfinished;
  private int mostBytes = FIRST_FRAME_BYTES;
  private boolean inFrame = true;

  RequestDecoder(Service service) {
    limits = service.limits();
    charge = new Charge(service.budget());
    unfinished = new StallTimer(limits.stallTime());
  }

  void trust() {
    mostBytes = limits.requestBytes();
  }

  @Override
  protected void admit(long bytes) {
    if (bytes > mostBytes) {
      throw Failures.requestTooLarge(mostBytes);
    }
    charge.set(bytes);
    inFrame = true;
  }

  @Override
  protected void completed() {
    charge.set(0);
    unfinished.stop();
    inFrame = false;
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    if (inFrame && context.channel().config().isAutoRead()) {
      unfinished.start(context);
    }
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    completed();
  }
}
