package org.kithdb.server.rpc;

import io.netty.channel.ChannelHandlerContext;
import java.util.ArrayDeque;
import java.util.Queue;
import org.kithdb.server.net.Charge;
import org.kithdb.server.net.StallTimer;
import org.kithdb.server.work.Budget;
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
  private final Budget budget;

  /** Of the frames that are arriving or waiting to start, in order. */
  private final Queue<Charge> charges = new ArrayDeque<>();

  private final StallTimer unfinished;
  private int mostBytes = FIRST_FRAME_BYTES;
  private boolean inFrame = true;

  RequestDecoder(Service service) {
    limits = service.limits();
    budget = service.budget();
    unfinished = new StallTimer(limits.stallTime());
  }

  void trust() {
    mostBytes = limits.requestBytes();
  }

  /** Hands over what the oldest frame that has not started holds of the budget. */
  Charge takeCharge() {
    return charges.remove();
  }

  /** The client is not to blame for the time in which its socket is not read. */
  void timeUnfinishedFrame(ChannelHandlerContext context) {
    if ((inFrame || actualReadableBytes() > 0) && context.channel().config().isAutoRead()) {
      unfinished.start(context);
    }
  }

  @Override
  protected void admit(long bytes) {
    if (bytes > mostBytes) {
      throw Failures.requestTooLarge(mostBytes);
    }
    var charge = new Charge(budget);
    charge.set(bytes);
    charges.add(charge);
    inFrame = true;
  }

  @Override
  protected void completed() {
    unfinished.stop();
    inFrame = false;
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    timeUnfinishedFrame(context);
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    completed();
    charges.forEach(charge -> charge.set(0));
  }
}
