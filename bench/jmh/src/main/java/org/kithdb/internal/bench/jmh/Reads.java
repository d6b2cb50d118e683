package org.kithdb.internal.bench.jmh;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.kithdb.Database;
import org.kithdb.internal.bench.reads.Call;
import org.kithdb.internal.bench.reads.ComplexReads;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;
import org.kithdb.internal.snb.interactive.Operation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each complex and short read, through its prepared procedure. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Reads extends Defaults {
  @Param({
    "IC1", "IC2", "IC3", "IC4", "IC5", "IC6", "IC7", "IC8", "IC9", "IC10", "IC11", "IC12", "IC13",
    "IC14", "IS1", "IS2", "IS3", "IS4", "IS5", "IS6", "IS7"
  })
  public Operation operation;

  private Database database;
  private List<Call<?>> calls;

  /** One thread's place in the calls. */
  @State(Scope.Thread)
  public static class Position {
    private int next;
  }

  @Setup
  public void open() {
    database = Database.open(Loaded.folder(), Loaded.PRELOADED);
    calls = Call.bind(database, operation.procedure(), parameters());
  }

  @TearDown
  public void close() {
    database.close();
  }

  @Benchmark
  public List<? extends Record> call(Position position) {
    if (position.next == calls.size()) {
      position.next = 0;
    }
    return calls.get(position.next++).run();
  }

  private List<Record> parameters() {
    return switch (operation) {
      case IS1 -> sample("Person", Is1.Parameters::new);
      case IS2 -> sample("Person", Is2.Parameters::new);
      case IS3 -> sample("Person", Is3.Parameters::new);
      case IS4 -> sample("Message", Is4.Parameters::new);
      case IS5 -> sample("Message", Is5.Parameters::new);
      case IS6 -> sample("Message", Is6.Parameters::new);
      case IS7 -> sample("Message", Is7.Parameters::new);
      default ->
          SubstitutionParameters.read(Loaded.data(), operation).stream()
              .limit(ComplexReads.DEFAULT_ROWS)
              .toList();
    };
  }

  private List<Record> sample(String label, LongFunction<Record> parameters) {
    return LongStream.of(Loaded.sampleIds(database, label)).mapToObj(parameters).toList();
  }
}
