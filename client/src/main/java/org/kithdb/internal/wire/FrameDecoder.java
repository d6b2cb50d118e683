package org.kithdb.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.List;

/** Cuts a stream into {@link Frame}s. After a bad length nothing can be trusted, so it stops. */
public class FrameDecoder extends ByteToMessageDecoder {
  private static final int NOT_READ = -1;
  private static final int LEAST_LENGTH = Frame.HEADER_BYTES - Integer.BYTES;

  private int length = NOT_READ;
  private boolean broken;

  /** Called once a frame's size is known, and before it is buffered. Throws to refuse it. */
  protected void admit(long bytes) {}

  /** Called when the frame that was admitted is complete. */
  protected void completed() {}

  @Override
  protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (broken) {
      in.skipBytes(in.readableBytes());
      return;
    }
    if (length == NOT_READ && in.readableBytes() >= Integer.BYTES) {
      broken = true;
      int stated = in.readInt();
      if (stated < LEAST_LENGTH) {
        throw new CorruptedFrameException(
            "A frame cannot have the length " + Integer.toUnsignedString(stated) + ".");
      }
      admit((long) Integer.BYTES + stated);
      length = stated;
      broken = false;
    }
    if (length != NOT_READ && in.readableBytes() >= length) {
      int id = in.readInt();
      byte type = in.readByte();
      byte[] body = new byte[length - LEAST_LENGTH];
      in.readBytes(body);
      length = NOT_READ;
      completed();
      out.add(new Frame(id, type, Unpooled.wrappedBuffer(body)));
    }
  }
}
