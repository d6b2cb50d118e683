package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.net.RequestLimiter;

/**
 * Joins {@link Chunks} into messages. One that is too large is dropped as it comes and refused in
 * its turn, because a client matches replies to requests by their order alone.
 */
final class ChunkDecoder extends ByteToMessageDecoder {
  /** Enough for a driver's description of itself, and for a login. */
  static final int STRANGER_BYTES = 8 << 10;

  /** A message's bytes, which need no release, or why they were dropped. */
  record Message(ByteBuf body, @Nullable CallException refusal) {}

  final RequestLimiter limiter;

  private ByteBuf body = Unpooled.buffer(0);
  private @Nullable CallException refusal;
  private int leftOfChunk;

  ChunkDecoder(RequestLimiter limiter) {
    this.limiter = limiter;
  }

  void timeUnfinishedMessage(ChannelHandlerContext context) {
    limiter.time(context, actualReadableBytes() > 0);
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (leftOfChunk > 0) {
      ByteBuf piece = in.readSlice(Math.min(leftOfChunk, in.readableBytes()));
      leftOfChunk -= piece.readableBytes();
      if (refusal == null) {
        body.writeBytes(piece);
      }
    } else if (in.readableBytes() >= Short.BYTES) {
      leftOfChunk = in.readUnsignedShort();
      if (leftOfChunk > 0) {
        admitChunk();
      } else {
        endMessage(out);
      }
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    timeUnfinishedMessage(context);
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    limiter.close();
  }

  private void admitChunk() {
    if (refusal == null) {
      try {
        limiter.admit((long) body.readableBytes() + leftOfChunk);
      } catch (CallException e) {
        refusal = e;
        body = Unpooled.buffer(0);
      }
    }
  }

  private void endMessage(List<Object> out) {
    limiter.completed();
    if (body.isReadable() || refusal != null) {
      out.add(new Message(body, refusal));
      body = Unpooled.buffer(0);
      refusal = null;
    }
  }
}
