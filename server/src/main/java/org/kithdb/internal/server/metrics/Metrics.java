package org.kithdb.internal.server.metrics;

import static java.util.Objects.requireNonNullElse;
import static org.kithdb.internal.server.spi.Cluster.State.FOLLOWER;
import static org.kithdb.internal.server.spi.Cluster.State.LEADER;
import static org.kithdb.internal.server.spi.Cluster.State.LEADERLESS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.internal.server.work.Dispatcher;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Work;

/** The server's meters. Every counter is there at zero before its first event, for rates to see. */
public final class Metrics {
  /** The type of what {@link #scrape} returns. */
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, CallMeters> calls = new ConcurrentHashMap<>();
  private final Service service;

  /** Starts to count the service's calls. */
  public Metrics(Service service, IntSupplier connections) {
    this.service = service;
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
    FunctionCounter.builder("kith.conflicts", dispatcher, Dispatcher::conflicts)
        .description("Open transactions that were rolled back to be run again")
        .register(registry);
    long first = database.read(ReadTx::commitNumber);
    FunctionCounter.builder("kith.commits", database, it -> it.read(ReadTx::commitNumber) - first)
        .description("Durable commits that changed something")
        .register(registry);
    service.cluster().ifPresent(this::watch);
    ProcessMeters.bindTo(registry);
    dispatcher.observe((name, nanos, failure) -> metersOf(name).ended(nanos, failure));
  }

  /** Every meter, in Prometheus's text format. It may wait for the disk. */
  public String scrape() {
    // Here, since a reload of the plugins may have brought more.
    service.procedures().names().forEach(this::metersOf);
    Stream.of(ServedCypher.NAME, Work.SCHEMA, Work.COMMIT, Work.IMPORT).forEach(this::metersOf);
    return registry.scrape();
  }

  private void watch(Cluster cluster) {
    for (Cluster.State role : List.of(LEADER, FOLLOWER, LEADERLESS)) {
      Gauge.builder("kith.cluster.role", () -> cluster.self().role() == role ? 1 : 0)
          .tag("role", role.toString())
          .description("1 for this member's role")
          .register(registry);
    }
    gauge(
        "kith.cluster.lag.commits",
        "How far this member is behind the furthest",
        () -> requireNonNullElse(cluster.self().lag(), 0));
  }

  private CallMeters metersOf(String name) {
    CallMeters meters = calls.get(name);
    return meters != null
        ? meters
        : calls.computeIfAbsent(name, _ -> new CallMeters(name, registry));
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }
}
