package org.kithdb.internal.bench.bi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.snb.bi.BiProcedures;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Query;

/** A read to call, with its parameters as LDBC's files spell them. */
record Request(Variant variant, Map<String, String> parameters) {
  private static final List<Procedure<?, ?>> READS = new BiProcedures().procedures();

  /** Converts the parameters once. Each call then takes a snapshot of its own. */
  Supplier<List<? extends Record>> prepare(Database database, Language language) {
    return prepare(database, language.procedure(procedure()));
  }

  /** As {@link #prepare}, on the calling thread alone. */
  Supplier<List<? extends Record>> prepareAlone(Database database, Language language) {
    return prepareAlone(database, (Procedure.Read<?, ?>) language.procedure(procedure()));
  }

  /** A scan inside another has no helpers, and a scan of one number starts none. */
  private <P extends Record, R extends Record> Supplier<List<? extends Record>> prepareAlone(
      Database database, Procedure.Read<P, R> read) {
    Query<P, R> query = read.binder().apply(database.schema());
    P bound = bind(read);
    return () ->
        database.read(
            tx -> {
              List<R> rows = new ArrayList<>();
              tx.scan(1, view -> (_, _) -> rows.addAll(query.run(view, bound)));
              return rows;
            });
  }

  /** Refuses parameters that the read does not take. */
  void check() {
    bind(procedure());
  }

  private <P extends Record, R extends Record> Supplier<List<? extends Record>> prepare(
      Database database, Procedure<P, R> procedure) {
    PreparedProcedure<P, R> prepared = database.prepare(procedure);
    P bound = bind(procedure);
    return () -> prepared.call(bound);
  }

  private <P extends Record> P bind(Procedure<P, ?> procedure) {
    RecordShape<P> shape = RecordShape.of(procedure.parameters());
    Map<String, Object> values = new HashMap<>(parameters);
    for (Field field : shape.fields()) {
      String text = parameters.get(field.name());
      if (text != null && field.type().startsWith("[")) {
        values.put(field.name(), List.of(text.split(";", -1)));
      }
    }
    return shape.bind(values);
  }

  private Procedure<?, ?> procedure() {
    String name = "bi" + variant.query();
    return READS.stream()
        .filter(read -> read.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new KithException("There is no procedure %s.".formatted(name)));
  }
}
