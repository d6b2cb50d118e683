package org.kithdb.internal.server.metrics;

import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.work.Dispatcher;
import org.kithdb.internal.server.work.Service;

/** The server's meters. A call that succeeds pays one lookup and two uncontended additions. */
public final class Metrics {
  /** The type of what {@link #scrape} returns. */
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private record Tally(LongAdder calls, LongAdder nanos) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, Tally> tallies = new ConcurrentHashMap<>();

  /** Starts to count the service's calls. */
  public Metrics(Service service, IntSupplier connections) {
    Dispatcher dispatcher = service.dispatcher();
    Database database = service.database();
    gauge("kith.connections", "Open connections", connections::getAsInt);
    gauge("kith.calls.in.flight", "Calls that run or wait", dispatcher::inFlight);
    gauge("kith.transactions", "Open transactions", dispatcher::openTransactions);
    gauge("kith.streams", "Results that stream, outside transactions", dispatcher::streams);
    gauge("kith.buffer.bytes", "Large messages in transit", service.budget()::used);
    gauge("kith.graph.bytes", "The graph and its indexes", () -> database.footprint().graphBytes());
    gauge(
        "kith.memory.bytes",
        "What counts against the memory limit",
        () -> database.footprint().memoryBytes());
    gauge("kith.disk.bytes", "The database's files", () -> database.footprint().diskBytes());
    new JvmMemoryMetrics().bindTo(registry);
    dispatcher.observe(this::ended);
  }

  /** Every meter, in Prometheus's text format. It may wait for the disk. */
  public String scrape() {
    return registry.scrape();
  }

  private void ended(String name, long nanos, @Nullable ErrorCode failure) {
    Tally tally = tallies.get(name);
    if (tally == null) {
      tally = tallies.computeIfAbsent(name, this::register);
    }
    tally.calls.increment();
    tally.nanos.add(nanos);
    if (failure != null) {
      registry.counter("kith.failures", "procedure", name, "code", failure.name()).increment();
    }
  }

  private Tally register(String name) {
    var tally = new Tally(new LongAdder(), new LongAdder());
    FunctionTimer.builder(
            "kith.calls",
            tally,
            t -> t.calls.sum(),
            t -> t.nanos.doubleValue(),
            TimeUnit.NANOSECONDS)
        .description("Calls that have ended, with the time that they waited and ran")
        .tag("procedure", name)
        .register(registry);
    return tally;
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }
}
