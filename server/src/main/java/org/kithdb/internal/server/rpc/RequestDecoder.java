package org.kithdb.internal.server.rpc;

import io.netty.channel.ChannelHandlerContext;
import org.kithdb.internal.server.net.RequestLimiter;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.wire.FrameDecoder;

/**
 * Refuses a frame by its length, before any of it is buffered, and bounds the time that it takes.
 */
final class RequestDecoder extends FrameDecoder {
  private static final int FIRST_FRAME_BYTES = 1024;

  final RequestLimiter limiter;

  RequestDecoder(Service service) {
    limiter = new RequestLimiter(service.limits(), service.budget(), FIRST_FRAME_BYTES);
  }

  void timeUnfinishedFrame(ChannelHandlerContext context) {
    limiter.time(context, actualReadableBytes() > 0);
  }

  @Override
  protected void admit(long bytes) {
    limiter.admit(bytes);
  }

  @Override
  protected void completed() {
    limiter.completed();
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    timeUnfinishedFrame(context);
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    limiter.close();
  }
}
