package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.bolt.ChunkDecoder.Message;
import org.kithdb.internal.server.net.RequestLimiter;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.MemoryBudget;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/** Replays its seeds, or fuzzes if {@code JAZZER_FUZZ=1} is in the environment. */
class BoltFuzzTest {
  private static final int MOST_BYTES = 1024;
  private static final Duration LONG = Duration.ofDays(1);
  static final Limits LIMITS =
      new Limits(MOST_BYTES, MOST_BYTES, MOST_BYTES, MOST_BYTES, 1, 1, 1, LONG, LONG, LONG);

  private static final List<Version> VERSIONS =
      List.of(Version.of(4, 0), Version.of(4, 3), Version.of(4, 4).withUtc(), Version.NEWEST);

  static Stream<Arguments> seeds() {
    List<Object> values =
        Arrays.asList(
            null,
            true,
            -17L,
            300L,
            70_000L,
            Long.MIN_VALUE,
            0.5,
            "Zoë".repeat(9),
            Map.of("a", List.of()),
            LocalDate.MAX,
            LocalTime.NOON,
            OffsetTime.MIN,
            LocalDateTime.MIN,
            ZonedDateTime.parse("2024-10-27T02:30+01:00"),
            ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
            new CalendarDuration(1, -2, 3, 4),
            new NodeValue(1, List.of("A"), Map.of("x", 1L)),
            new EdgeValue(2, "TO", 1, 1, Map.of()));
    Structure run =
        Structure.of(Request.RUN, "RETURN $v", Map.of("v", values), Map.of("mode", "r"));
    byte[] all =
        RawBolt.chunked(
            RawBolt.HELLO,
            RawBolt.LOGON,
            RawBolt.BEGIN,
            run,
            RawBolt.PULL,
            RawBolt.run("x".repeat(MOST_BYTES)),
            Structure.of(Request.ROUTE, Map.of(), List.of(), Map.of()),
            RawBolt.RESET);
    byte[] legacy =
        ByteBufUtil.getBytes(Chunks.write(Unpooled.buffer(), pack(run, VERSIONS.getFirst())));
    return Stream.of(RawBolt.chunked(run), legacy, all, Arrays.copyOf(all, 30))
        .map(stream -> Arguments.of(stream, new byte[] {0, 2, 6}));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "40s")
  void anyBytesInAnyPiecesAreReadOrRefused(byte[] stream, byte[] cuts) {
    if (stream == null) {
      return;
    }
    List<ByteBuf> bodies = decode(stream, _ -> stream.length);
    if (cuts != null && cuts.length > 0) {
      assertThat(decode(stream, i -> 1 + Byte.toUnsignedInt(cuts[i % cuts.length])))
          .isEqualTo(bodies);
    }
    VERSIONS.forEach(version -> bodies.forEach(body -> roundTrip(body, version)));
  }

  private static ByteBuf pack(Structure message, Version version) {
    return PackWriter.write(Unpooled.buffer(), message, new UUID(0, 0), version);
  }

  private static void roundTrip(ByteBuf body, Version version) {
    Structure message;
    try {
      message = PackReader.message(body.duplicate(), version);
    } catch (CallException _) {
      return;
    }
    ByteBuf packed = pack(message, version);
    assertThat(pack(PackReader.message(packed.duplicate(), version), version)).isEqualTo(packed);
    try {
      assertThat(Request.read(body.duplicate(), version) instanceof Request.Reset)
          .isEqualTo(Request.is(Request.RESET, body));
    } catch (CallException _) {
      // Sound PackStream, but no request.
    }
  }

  /** A message that was refused has an empty body. */
  private static List<ByteBuf> decode(byte[] stream, IntUnaryOperator pieceSize) {
    var channel =
        new EmbeddedChannel(
            new ChunkDecoder(new RequestLimiter(LIMITS, new MemoryBudget(MOST_BYTES), MOST_BYTES)));
    for (int piece = 0, start = 0; start < stream.length; piece++) {
      int size = Math.min(pieceSize.applyAsInt(piece), stream.length - start);
      channel.writeInbound(Unpooled.copiedBuffer(stream, start, size));
      start += size;
    }
    channel.finish();
    return channel.inboundMessages().stream().map(message -> ((Message) message).body()).toList();
  }
}
