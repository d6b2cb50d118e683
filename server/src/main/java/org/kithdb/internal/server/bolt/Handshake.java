package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.kithdb.internal.server.net.PrefaceDecoder;

/**
 * Agrees on a version, and then makes way for the messages. A client sends four bytes that mean
 * Bolt, and four offers, best first. An offer covers {@code range} minor versions below its own
 * too.
 *
 * <pre>
 * 0        1        2        3
 * +--------+--------+--------+--------+
 * | unused | range  | minor  | major  |
 * +--------+--------+--------+--------+
 * </pre>
 *
 * The answer has the same form with no range, or is zero if no offer fits.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Handshake extends PrefaceDecoder {
  static final int PREFACE = 0x6060B017;

  private static final int OFFERS = 4;

  private final BiConsumer<ChannelPipeline, Version> messages;
  private boolean refused;

  /** {@code messages} adds the handlers for a version. */
  Handshake(Duration stallTime, BiConsumer<ChannelPipeline, Version> messages) {
    super(stallTime);
    this.messages = messages;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (refused) {
      in.skipBytes(in.readableBytes());
    } else if (in.readableBytes() >= Integer.BYTES && in.getInt(in.readerIndex()) != PREFACE) {
      refuse(context, Unpooled.EMPTY_BUFFER);
    } else if (in.readableBytes() >= (1 + OFFERS) * Integer.BYTES) {
      Optional<Version> chosen =
          choose(in.skipBytes(Integer.BYTES).readSlice(OFFERS * Integer.BYTES));
      if (chosen.isEmpty()) {
        refuse(context, Unpooled.copyInt(0));
        return;
      }
      Version version = chosen.get();
      context.writeAndFlush(Unpooled.copyInt(version.minor() << Byte.SIZE | version.major()));
      messages.accept(context.pipeline(), version);
      context.pipeline().remove(this);
    }
  }

  private void refuse(ChannelHandlerContext context, ByteBuf answer) {
    refused = true;
    context.writeAndFlush(answer).addListener(ChannelFutureListener.CLOSE);
  }

  private static Optional<Version> choose(ByteBuf offers) {
    while (offers.isReadable()) {
      int range = offers.skipBytes(1).readUnsignedByte();
      int minor = offers.readUnsignedByte();
      Optional<Version> fit = Version.newestOf(offers.readUnsignedByte(), minor, range);
      if (fit.isPresent()) {
        return fit;
      }
    }
    return Optional.empty();
  }
}
