package org.kithdb.internal.bench.server;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueWriter;
import org.kithdb.procedure.Procedure;

/** A short read, with the sizes of its two frames. */
record Probe(Operation operation, Record parameters, int requestBytes, int replyBytes) {
  private static final int MOST_PERSONS = 4096;

  /** A call's frame holds its timeout, which by default is this. */
  private static final long TIMEOUT_MILLIS = 60_000;

  /** IS1 on the persons nearest to IC2's parameters, in turn with IS4 on their latest messages. */
  static List<Probe> collect(DataSet data, Target target) {
    Set<Long> seen = new HashSet<>();
    List<Long> persons = new ArrayList<>();
    Consumer<Long> visit =
        person -> {
          if (seen.size() < MOST_PERSONS && seen.add(person)) {
            persons.add(person);
          }
        };
    for (Record parameters : SubstitutionParameters.read(data, Operation.IC2)) {
      visit.accept(((Ic2.Parameters) parameters).personId());
    }
    List<Probe> probes = new ArrayList<>();
    for (int i = 0; i < persons.size(); i++) {
      long person = persons.get(i);
      probes.add(of(Operation.IS1, new Is1.Parameters(person), target));
      for (Record friend : target.call(Operation.IS3, new Is3.Parameters(person))) {
        visit.accept(((Is3.Row) friend).personId());
      }
      List<? extends Record> messages = target.call(Operation.IS2, new Is2.Parameters(person));
      if (!messages.isEmpty()) {
        long message = ((Is2.Row) messages.getFirst()).messageId();
        probes.add(of(Operation.IS4, new Is4.Parameters(message), target));
      }
    }
    return probes;
  }

  private static Probe of(Operation operation, Record parameters, Target target) {
    Procedure<?, ?> procedure = operation.procedure();
    Rows rows = rows(procedure.row(), target.call(operation, parameters));
    int requestBytes =
        frameBytes(
            out -> {
              ValueWriter.count(out, TIMEOUT_MILLIS);
              ValueWriter.string(out, procedure.name());
              ValueWriter.named(out, parameters);
            });
    return new Probe(
        operation, parameters, requestBytes, frameBytes(out -> ValueWriter.rows(out, rows)));
  }

  private static <R extends Record> Rows rows(Class<R> type, List<? extends Record> records) {
    return Rows.of(type, records.stream().map(type::cast).toList());
  }

  private static int frameBytes(Consumer<ByteBuf> body) {
    return Frame.encode(Frame.NO_REQUEST, Frame.CALL, Integer.MAX_VALUE, body).readableBytes();
  }
}
