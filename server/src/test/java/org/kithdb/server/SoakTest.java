package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.server.RawClient.OK;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.wire.Frame;

/** Many connections with good and bad frames, for {@code -Dsoak.seconds}. */
class SoakTest {
  private static final Duration TIME = Duration.ofSeconds(Long.getLong("soak.seconds", 2));
  private static final int CONNECTIONS = 1000;
  private static final long HEAP_SLACK = 8 << 20;

  /** The allocator grows by whole chunks. */
  private static final long DIRECT_SLACK = 16 << 20;

  private enum Request {
    GOOD(RawClient.call("count", Map.of()), OK, false),
    LARGE(RawClient.call("echo", Map.of("value", "x".repeat(40_000))), OK, false),
    MALFORMED(RawClient.frame(Frame.CALL, out -> out.writeLong(-1)), "BAD_REQUEST", false),
    OVERSIZED(RawClient.integer(Integer.MAX_VALUE), "REQUEST_TOO_LARGE", true),
    BAD_LENGTH(RawClient.integer(-1), "BAD_REQUEST", true);

    @SuppressWarnings("ImmutableEnumChecker") // Only ever read.
    final byte[] bytes;

    final String outcome;
    final boolean isLast;

    Request(byte[] bytes, String outcome, boolean isLast) {
      this.bytes = bytes;
      this.outcome = outcome;
      this.isLast = isLast;
    }

    static Request draw(Random random) {
      return random.nextInt(5) == 0 ? values()[random.nextInt(values().length)] : GOOD;
    }
  }

  private record Memory(long heap, long direct) {
    static Memory afterCollection() {
      System.gc();
      return new Memory(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
          ((ByteBufAllocatorMetricProvider) ByteBufAllocator.DEFAULT).metric().usedDirectMemory());
    }
  }

  private final Random random = new Random(1);
  private final List<RawClient> clients = new ArrayList<>();
  private final Map<Request, Integer> answered = new EnumMap<>(Request.class);

  @Test
  void everyRequestIsAnsweredAndNothingLeaks() throws IOException {
    try (var watch = new LeakWatch();
        var served = new Served(new ServerOptions())) {
      while (clients.size() < CONNECTIONS) {
        clients.add(RawClient.loggedIn(served));
      }
      Memory warm = soak(served, TIME.dividedBy(4));
      Memory last = soak(served, TIME.multipliedBy(3).dividedBy(4));
      for (RawClient client : clients) {
        client.close();
      }
      System.out.printf("Soaked for %s: %s, from %s to %s%n", TIME, answered, warm, last);
      Eventually.holdsNothing(served);
      assertThat(watch.leaks()).isEmpty();
      assertThat(last.heap).isLessThan(warm.heap + HEAP_SLACK);
      assertThat(last.direct).isLessThan(warm.direct + DIRECT_SLACK);
    }
  }

  private Memory soak(Served served, Duration time) throws IOException {
    long end = System.nanoTime() + time.toNanos();
    do {
      askOnEveryConnection(served);
    } while (System.nanoTime() - end < 0);
    return Memory.afterCollection();
  }

  private void askOnEveryConnection(Served served) throws IOException {
    List<Request> sent = new ArrayList<>();
    for (RawClient client : clients) {
      sent.add(Request.draw(random));
      client.send(sent.getLast().bytes);
    }
    for (int i = 0; i < CONNECTIONS; i++) {
      Request request = sent.get(i);
      assertThat(clients.get(i).outcome()).isEqualTo(request.outcome);
      answered.merge(request, 1, Integer::sum);
      if (request.isLast) {
        clients.get(i).awaitHangUp();
        clients.get(i).close();
        clients.set(i, RawClient.loggedIn(served));
      }
    }
  }
}
