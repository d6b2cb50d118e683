package org.kithdb.internal.bench.model;

import java.util.List;
import org.kithdb.internal.bench.FunctionTarget;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ic1;
import org.kithdb.internal.snb.interactive.Ic10;
import org.kithdb.internal.snb.interactive.Ic11;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Ic3;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ic5;
import org.kithdb.internal.snb.interactive.Ic6;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ic8;
import org.kithdb.internal.snb.interactive.Ic9;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;
import org.kithdb.internal.snb.interactive.Operation;

/** All 29 operations, slow and plainly right. It shares only their records with the queries. */
public final class Model implements FunctionTarget {
  final Graph graph;
  private final ComplexReads complex;
  private final ShortReads simple;

  /** Reads a generated data set's graph. */
  public Model(DataSet data) {
    graph = GraphFiles.read(data.graph());
    complex = new ComplexReads(graph);
    simple = new ShortReads(graph);
  }

  @Override
  public synchronized List<? extends Record> call(Operation operation, Record parameters) {
    return switch (parameters) {
      case Ic1.Parameters p -> complex.ic1(p);
      case Ic2.Parameters p -> complex.ic2(p);
      case Ic3.Parameters p -> complex.ic3(p);
      case Ic4.Parameters p -> complex.ic4(p);
      case Ic5.Parameters p -> complex.ic5(p);
      case Ic6.Parameters p -> complex.ic6(p);
      case Ic7.Parameters p -> complex.ic7(p);
      case Ic8.Parameters p -> complex.ic8(p);
      case Ic9.Parameters p -> complex.ic9(p);
      case Ic10.Parameters p -> complex.ic10(p);
      case Ic11.Parameters p -> complex.ic11(p);
      case Ic12.Parameters p -> complex.ic12(p);
      case Ic13.Parameters p -> complex.ic13(p);
      case Ic14.Parameters p -> complex.ic14(p);
      case Is1.Parameters p -> simple.is1(p.personId());
      case Is2.Parameters p -> simple.is2(p.personId());
      case Is3.Parameters p -> simple.is3(p.personId());
      case Is4.Parameters p -> simple.is4(p.messageId());
      case Is5.Parameters p -> simple.is5(p.messageId());
      case Is6.Parameters p -> simple.is6(p.messageId());
      case Is7.Parameters p -> simple.is7(p.messageId());
      default -> {
        graph.insert(parameters);
        yield List.of();
      }
    };
  }
}
