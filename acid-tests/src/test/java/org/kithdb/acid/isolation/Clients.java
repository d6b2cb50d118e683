package org.kithdb.acid.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** The threads that run a scenario's transactions on a graph. */
final class Clients {
  private static final int WRITING_THREADS = 8;
  private static final int READING_THREADS = 4;
  private static final int LEAST_READS_PER_THREAD = 25;

  private final Graph graph;
  private final Pace pace;

  /** In lockstep, a second try that paused would only keep everyone waiting for its turn. */
  private final Set<Thread> hurrying = ConcurrentHashMap.newKeySet();

  Clients(Graph graph, Pace pace) {
    this.graph = graph;
    this.pace = pace;
  }

  /** Lets other transactions run in the middle of this one. */
  void pause() {
    if (!hurrying.contains(Thread.currentThread())) {
      pace.pause();
    }
  }

  /** Runs one writer alone, and commits it. */
  void commit(Consumer<Transaction> work) {
    attempt(work.andThen(Transaction::commit));
  }

  /** Runs one writer alone, and rolls it back unless it commits. */
  void attempt(Consumer<Transaction> work) {
    try (Transaction tx = graph.beginWrite()) {
      work.accept(tx);
    }
  }

  /** Runs one reader. */
  <T> T read(Function<Transaction, T> work) {
    try (Transaction tx = graph.beginRead()) {
      return work.apply(tx);
    }
  }

  /**
   * Races writers numbered from 1. Each tries again after a conflict, and is rolled back unless it
   * commits.
   */
  void race(int writers, ObjLongConsumer<Transaction> writer) {
    pace.run(writingThreads(writers, writer, new AtomicInteger()));
  }

  /** Also runs readers for as long as there are writers, and returns what each reader saw. */
  <T> List<T> race(
      int writers, ObjLongConsumer<Transaction> writer, Function<Transaction, T> reader) {
    var writing = new AtomicInteger();
    var seen = new ConcurrentLinkedQueue<T>();
    List<Runnable> threads = writingThreads(writers, writer, writing);
    for (int thread = 0; thread < READING_THREADS; thread++) {
      threads.add(
          () -> {
            for (int i = 0; i < LEAST_READS_PER_THREAD || writing.get() > 0; i++) {
              seen.add(read(reader));
              pause();
            }
          });
    }
    pace.run(threads);
    return List.copyOf(seen);
  }

  private List<Runnable> writingThreads(
      int writers, ObjLongConsumer<Transaction> writer, AtomicInteger writing) {
    var threads = new ArrayList<Runnable>();
    writing.set(WRITING_THREADS);
    for (int thread = 1; thread <= WRITING_THREADS; thread++) {
      int first = thread;
      threads.add(
          () -> {
            try {
              for (long number = first; number <= writers; number += WRITING_THREADS) {
                write(writer, number);
                pause();
              }
            } finally {
              writing.decrementAndGet();
            }
          });
    }
    return threads;
  }

  private void write(ObjLongConsumer<Transaction> writer, long number) {
    while (true) {
      try {
        attempt(tx -> writer.accept(tx, number));
        hurrying.remove(Thread.currentThread());
        return;
      } catch (RuntimeException failure) {
        if (!graph.isConflict(failure)) {
          throw failure;
        }
        if (pace instanceof Pace.Lockstep) {
          hurrying.add(Thread.currentThread());
        }
      }
    }
  }
}
