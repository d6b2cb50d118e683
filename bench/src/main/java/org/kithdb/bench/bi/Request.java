package org.kithdb.bench.bi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.kithdb.Database;
import org.kithdb.binding.Field;
import org.kithdb.binding.RecordShape;
import org.kithdb.error.KithException;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.snb.bi.BiProcedures;

/** A read to call, with its parameters as LDBC's files spell them. */
record Request(Variant variant, Map<String, String> parameters) {
  private static final List<Procedure<?, ?>> READS = new BiProcedures().procedures();

  /** Converts the parameters once. Each call then takes a snapshot of its own. */
  Supplier<List<? extends Record>> prepare(Database database) {
    return prepare(database, procedure());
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
