package org.kithdb.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CorruptedFrameException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.internal.binding.Rows;

/** Replays its seeds, or fuzzes if {@code JAZZER_FUZZ=1} is in the environment. */
class WireFuzzTest {
  static Stream<Arguments> seeds() {
    List<Object> values =
        Arrays.asList(
            null,
            true,
            false,
            -1,
            Long.MIN_VALUE,
            0.5,
            "Zoë",
            LocalDate.EPOCH,
            Instant.MAX,
            List.of(Map.of("a", 1)));
    byte[] named = frame(out -> ValueWriter.named(out, Map.of("values", values)));
    byte[] rows =
        frame(out -> ValueWriter.rows(out, new Rows(List.of("v"), List.of(List.of(values)))));
    byte[] badLength = {-1, -1, -1, -1};
    byte[] all = ByteBufUtil.getBytes(Unpooled.wrappedBuffer(named, rows, badLength, named));
    return Stream.of(named, rows, all, Arrays.copyOf(named, 20))
        .map(stream -> Arguments.of(stream, new byte[] {0, 2, 6}));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "40s")
  void anyBytesInAnyChunksAreReadOrRefused(byte[] stream, byte[] cuts) {
    if (stream == null) {
      return;
    }
    List<Frame> frames = decode(stream, _ -> stream.length);
    if (cuts != null && cuts.length > 0) {
      assertThat(decode(stream, i -> 1 + Byte.toUnsignedInt(cuts[i % cuts.length])))
          .isEqualTo(frames);
    }
    int position = 0;
    for (Frame frame : frames) {
      byte[] again =
          ByteBufUtil.getBytes(
              Frame.encode(
                  frame.id(),
                  frame.type(),
                  Integer.MAX_VALUE,
                  out -> out.writeBytes(frame.body().duplicate())));
      assertThat(again).isEqualTo(Arrays.copyOfRange(stream, position, position + again.length));
      position += again.length;
      roundTrip(frame.body(), ValueReader::named, ValueWriter::named);
      roundTrip(frame.body(), body -> cells(body.rows()), ValueWriter::rows);
    }
  }

  /** Rows without columns are not written. */
  private static Rows cells(Rows rows) {
    return rows.columns().isEmpty() ? Rows.NONE : rows;
  }

  private static <T> void roundTrip(
      ByteBuf body, Function<ValueReader, T> read, BiConsumer<ByteBuf, T> write) {
    T value;
    try {
      value = read.apply(new ValueReader(body.duplicate()));
    } catch (CorruptedFrameException _) {
      return;
    }
    ByteBuf written = Unpooled.buffer();
    write.accept(written, value);
    var reader = new ValueReader(written);
    assertThat(read.apply(reader)).isEqualTo(value);
    reader.requireEnd();
  }

  private static List<Frame> decode(byte[] stream, IntUnaryOperator chunkSize) {
    var channel = new EmbeddedChannel(new FrameDecoder());
    for (int chunk = 0, start = 0; start < stream.length; chunk++) {
      int size = Math.min(chunkSize.applyAsInt(chunk), stream.length - start);
      try {
        channel.writeInbound(Unpooled.copiedBuffer(stream, start, size));
      } catch (CorruptedFrameException _) {
        // The rest is fed too, and must give no frame.
      }
      start += size;
    }
    channel.finish();
    return channel.inboundMessages().stream().map(Frame.class::cast).toList();
  }

  private static byte[] frame(Consumer<ByteBuf> body) {
    return ByteBufUtil.getBytes(Frame.encode(1, Frame.CALL, Integer.MAX_VALUE, body));
  }
}
