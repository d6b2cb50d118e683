package org.kithdb.internal.server.metrics;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.ErrorCode;

/** The latencies and failures of the calls of one name. Each series is there from the start. */
final class CallMeters {
  /** The histogram's bounds: 1, 2.5 and 5 times each power of ten, from 25 µs to 50 s. */
  private static final Duration[] BUCKETS =
      LongStream.iterate(10, micros -> 10 * micros)
          .flatMap(micros -> LongStream.of(micros * 5 / 2, micros * 5, micros * 10))
          .limit(20)
          .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
          .toArray(Duration[]::new);

  private final Timer latency;
  private final Map<ErrorCode, Counter> failures = new EnumMap<>(ErrorCode.class);

  CallMeters(String name, MeterRegistry registry) {
    latency =
        Timer.builder("kith.calls")
            .description("Calls that have ended, with the time that they waited and ran")
            .tag("procedure", name)
            .serviceLevelObjectives(BUCKETS)
            .register(registry);
    for (ErrorCode code : ErrorCode.values()) {
      failures.put(
          code,
          Counter.builder("kith.failures")
              .description("Calls that have failed")
              .tags("procedure", name, "code", code.name())
              .register(registry));
    }
  }

  void ended(long nanos, @Nullable ErrorCode failure) {
    latency.record(nanos, TimeUnit.NANOSECONDS);
    if (failure != null) {
      requireNonNull(failures.get(failure)).increment();
    }
  }
}
