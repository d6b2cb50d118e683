package org.kithdb.internal.bench.runner;

import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.kithdb.internal.bench.Dependencies;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Operation;

/** Acknowledges each update after a delay, and notes those that start before what they need. */
final class SlowDisk implements Target {
  final Queue<String> startedTooEarly = new ConcurrentLinkedQueue<>();
  final AtomicInteger mostInFlight = new AtomicInteger();

  private final AtomicInteger inFlight = new AtomicInteger();
  private final Set<String> notYetAcknowledged = ConcurrentHashMap.newKeySet();
  private final Target reads;
  private final ToLongFunction<Operation> delayMicros;

  SlowDisk(Target reads, ToLongFunction<Operation> delayMicros) {
    this.reads = reads;
    this.delayMicros = delayMicros;
    SampleData.updates(1)
        .forEach(
            update -> notYetAcknowledged.addAll(Dependencies.of(update.parameters()).creates()));
  }

  @Override
  public List<? extends Record> call(Operation operation, Record parameters) {
    return reads.call(operation, parameters);
  }

  @Override
  public CompletableFuture<List<Record>> callAsync(Operation operation, Record parameters) {
    Dependencies dependencies = Dependencies.of(parameters);
    Stream.concat(dependencies.persons().stream(), dependencies.others().stream())
        .filter(notYetAcknowledged::contains)
        .forEach(name -> startedTooEarly.add(parameters + " before " + name));
    mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
    return CompletableFuture.supplyAsync(
        () -> {
          dependencies.creates().forEach(notYetAcknowledged::remove);
          inFlight.decrementAndGet();
          return List.of();
        },
        CompletableFuture.delayedExecutor(
            delayMicros.applyAsLong(operation), TimeUnit.MICROSECONDS, Runnable::run));
  }
}
