package org.kithdb.internal.server.bolt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.internal.server.net.BrowserGuard;
import org.kithdb.internal.server.work.MemoryBudget;

/** Replays its seeds, or fuzzes if {@code JAZZER_FUZZ=1} is in the environment. */
class WebSocketFuzzTest {
  static Stream<Arguments> seeds() {
    byte[] upgrade = WebSocketTest.UPGRADE.getBytes(ISO_8859_1);
    byte[] foreign =
        WebSocketTest.UPGRADE
            .replace("Upgrade: w", "Origin: http://other.example\r\nUpgrade: w")
            .getBytes(ISO_8859_1);
    byte[] offer = WebSocketTest.frame(WebSocketTest.OFFER);
    byte[] pingAndClose = {
      (byte) 0x89, (byte) 0x80, 0, 0, 0, 0, (byte) 0x88, (byte) 0x80, 0, 0, 0, 0
    };
    return Stream.of(
        Arguments.of(upgrade, offer),
        Arguments.of(upgrade, pingAndClose),
        Arguments.of(foreign, offer));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "40s")
  void nothingReachesBoltUnguardedAndNoFailureEscapes(byte[] request, byte[] frames) {
    if (request == null || frames == null || !new String(request, ISO_8859_1).startsWith("GET ")) {
      return;
    }
    var budget = new MemoryBudget(1 << 16);
    var admitted = new AtomicBoolean();
    var channel =
        new EmbeddedChannel(
            new WebSocketDetector(
                BoltFuzzTest.LIMITS,
                budget,
                headers -> {
                  BrowserGuard.checkBeside(7474, headers, false, false);
                  admitted.set(true);
                },
                ChannelInboundHandlerAdapter::new));
    channel.writeInbound(Unpooled.copiedBuffer(request));
    if (channel.isOpen()) {
      channel.writeInbound(Unpooled.copiedBuffer(frames));
    }
    assertThat(channel.inboundMessages())
        .allMatch(message -> admitted.get() && message instanceof ByteBuf);
    channel.finishAndReleaseAll();
    assertThat(budget.used()).isZero();
  }
}
