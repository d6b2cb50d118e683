package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.server.rpc.RpcConnection;
import org.kithdb.internal.wire.Frame;

/** A connection whose replies are backed up, with its clock and its buffers in the test's hands. */
class HeldBackClientTest {
  private static final byte[] LARGE =
      RawClient.frame(Frame.ROLLBACK, out -> out.writeZero(100_000));

  private final Served served = new Served(new ServerOptions().stallTime(Duration.ofMinutes(1)));
  private final EmbeddedChannel channel = new EmbeddedChannel();

  @BeforeEach
  void logInAndStopReading() {
    RpcConnection.addTo(channel.pipeline(), served.service(), Frame.VERSION);
    channel.writeInbound(Unpooled.copiedBuffer(RawClient.HELLO));
    assertThat(channel.outboundMessages()).hasSize(1);
    setWritable(false);
  }

  @AfterEach
  void nothingIsLeftBehind() {
    try (served) {
      channel.finishAndReleaseAll();
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void aWaitingRequestCountsAgainstTheBudget() {
    channel.writeInbound(Unpooled.copiedBuffer(LARGE));
    assertThat(channel.config().isAutoRead()).isFalse();
    assertThat(served.service().budget().used()).isEqualTo(LARGE.length);
  }

  @Test
  void aHalfSentFrameBehindItIsTimedOnceReadingResumes() {
    channel.writeInbound(Unpooled.copiedBuffer(LARGE, Arrays.copyOf(LARGE, 100)));
    setWritable(true);
    assertThat(channel.isOpen()).isTrue();
    channel.advanceTimeBy(2, TimeUnit.MINUTES);
    channel.runPendingTasks();
    assertThat(channel.isOpen()).isFalse();
  }

  private void setWritable(boolean writable) {
    channel.unsafe().outboundBuffer().setUserDefinedWritability(1, writable);
    channel.runPendingTasks();
  }
}
