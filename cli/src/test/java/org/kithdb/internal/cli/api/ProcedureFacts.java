package org.kithdb.internal.cli.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.procedure.Procedure;

/** What a procedure's callers can rely on. Places count, since Cypher and the RPC go by them. */
final class ProcedureFacts {
  private ProcedureFacts() {}

  static List<String> of(Procedure<?, ?> procedure) {
    return of(
        procedure.name(),
        procedure instanceof Procedure.Write,
        RecordShape.of(procedure.parameters()).fields(),
        RecordShape.of(procedure.row()).fields());
  }

  static List<String> of(Callable procedure) {
    return of(
        procedure.name(),
        procedure.writes(),
        fields(procedure.parameters()),
        fields(procedure.columns()));
  }

  private static List<String> of(
      String name, boolean writes, List<Field> parameters, List<Field> columns) {
    List<String> facts = new ArrayList<>(List.of(writes ? "writes" : "only reads"));
    for (int i = 0; i < parameters.size(); i++) {
      Field parameter = parameters.get(i);
      facts.add("parameter %s is %s %s".formatted(i, parameter.name(), parameter.type()));
      if (!parameter.optional()) {
        facts.add("requires " + parameter.name());
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      String orNull = column.optional() ? " or null" : "";
      facts.add("column %s is %s %s%s".formatted(i, column.name(), column.type(), orNull));
    }
    return facts.stream().map(fact -> name + ": " + fact).toList();
  }

  private static List<Field> fields(List<Callable.Field> fields) {
    return fields.stream()
        .map(it -> new Field(it.name(), it.type().name().toLowerCase(Locale.ROOT), it.optional()))
        .toList();
  }
}
