package org.kithdb.internal.bench.jmh;

import java.util.stream.LongStream;
import org.kithdb.Database;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The steps that queries are made of. All but the snapshot run in batches, in one transaction. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Traversals extends Defaults {
  private static final int BATCH = 256;

  private Database database;
  private NodeTable messages;
  private Adjacency knows;
  private long[] messageIds;
  private int[] persons;

  /** One thread's place in the samples. */
  @State(Scope.Thread)
  public static class Position {
    private int batches;

    int nextBatch() {
      return (batches++ * BATCH) & (Loaded.SAMPLE_SIZE - 1);
    }
  }

  @Setup
  public void open() {
    database = Database.open(Loaded.folder(), Loaded.PRELOADED);
    messages = database.schema().table("Message");
    knows = database.schema().relation("Person", "KNOWS", "Person").out();
    messageIds = Loaded.sampleIds(database, "Message");
    LongStream ids = LongStream.of(Loaded.sampleIds(database, "Person"));
    persons = database.read(tx -> ids.mapToInt(id -> tx.find(knows.neighbours(), id)).toArray());
  }

  @TearDown
  public void close() {
    database.close();
  }

  @Benchmark
  public ReadTx snapshot() {
    return database.read(tx -> tx);
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long keyLookup(Position position) {
    int first = position.nextBatch();
    return database.read(
        tx -> {
          long sum = 0;
          for (int i = first; i < first + BATCH; i++) {
            sum += tx.find(messages, messageIds[i]);
          }
          return sum;
        });
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long adjacencyScan(Position position) {
    int first = position.nextBatch();
    return database.read(
        tx -> {
          EdgeCursor friends = tx.cursor(knows);
          long sum = 0;
          for (int i = first; i < first + BATCH; i++) {
            sum += sumOfNeighbours(friends, persons[i]);
          }
          return sum;
        });
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long twoHops(Position position) {
    int first = position.nextBatch();
    return database.read(
        tx -> {
          EdgeCursor friends = tx.cursor(knows);
          EdgeCursor theirs = tx.cursor(knows);
          long sum = 0;
          for (int i = first; i < first + BATCH; i++) {
            for (friends.seek(persons[i]); friends.next(); ) {
              sum += sumOfNeighbours(theirs, friends.neighbour());
            }
          }
          return sum;
        });
  }

  private static long sumOfNeighbours(EdgeCursor cursor, int node) {
    long sum = 0;
    cursor.seek(node);
    for (int n; (n = cursor.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        sum += cursor.neighbour(i);
      }
    }
    return sum;
  }
}
