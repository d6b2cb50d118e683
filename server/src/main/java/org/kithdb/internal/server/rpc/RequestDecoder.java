package org.kithdb.internal.server.rpc;

import io.netty.channel.ChannelHandlerContext;
import org.kithdb.internal.server.net.Intake;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.wire.FrameDecoder;

/**
 * Refuses a frame by its length, before any of it is buffered, and bounds the time that it takes.
 */
final class RequestDecoder extends FrameDecoder {
  private static final int FIRST_FRAME_BYTES = 1024;

  final Intake intake;

  RequestDecoder(Service service) {
    intake = new Intake(service.limits(), service.budget(), FIRST_FRAME_BYTES);
  }

  void timeUnfinishedFrame(ChannelHandlerContext context) {
    intake.time(context, actualReadableBytes() > 0);
  }

  @Override
  protected void admit(long bytes) {
    intake.admit(bytes);
  }

  @Override
  protected void completed() {
    intake.completed();
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    timeUnfinishedFrame(context);
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    intake.close();
  }
}
