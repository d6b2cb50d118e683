package org.kithdb.internal.cypher.call;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/**
 * A procedure whose parameters and rows are records. Its arguments are the components in order, or
 * one map of them by name, unless the first could itself be a map.
 */
final class RecordProcedure<P extends Record, R extends Record> implements Callable {
  /** A procedure's body, and the names that its binder saw. */
  private record Body(Object names, Object code) {}

  /** The procedures' bodies for one layout. */
  private static final class Bodies {
    final Map<RecordProcedure<?, ?>, Body> bound =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .weakKeys()
            .<RecordProcedure<?, ?>, Body>build()
            .asMap();
  }

  private final Procedure<P, R> procedure;
  private final RecordShape<P> shape;
  private final List<Field> parameters = new ArrayList<>();
  private final List<Field> columns;
  private final boolean takesNames;
  private final NodeComponents nodeParameters;
  private final NodeComponents nodeColumns;

  RecordProcedure(Procedure<P, R> procedure) {
    this.procedure = procedure;
    shape = RecordShape.of(procedure.parameters());
    takesNames =
        !shape.fields().isEmpty()
            && !shape.fields().getFirst().type().equals("any")
            && !shape.fields().getFirst().type().startsWith("{");
    // The record checks types and presence, as it does for every other front end.
    shape
        .fields()
        .forEach(
            field ->
                parameters.add(
                    new Field(
                        field.name(),
                        ValueType.ANY,
                        field.optional() || (takesNames && !parameters.isEmpty()))));
    nodeParameters = new NodeComponents(procedure.parameters());
    nodeColumns = new NodeComponents(procedure.row());
    columns =
        Stream.concat(
                RecordShape.of(procedure.row()).names().stream()
                    .map(name -> new Field(name, ValueType.ANY, false)),
                nodeColumns.nodeColumns().stream()
                    .map(name -> new Field(name, ValueType.NODE, false)))
            .toList();
  }

  @Override
  public String name() {
    return procedure.name();
  }

  @Override
  public List<Field> parameters() {
    return Collections.unmodifiableList(parameters);
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public boolean writes() {
    return procedure instanceof Procedure.Write;
  }

  @Override
  public Iterable<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    P given = shape.bind(named(arguments));
    List<R> rows =
        switch (procedure) {
          case Procedure.Read<P, R> it -> body(it.binder(), tx).run(tx, given);
          case Procedure.Write<P, R> it -> body(it.binder(), tx).run((WriteTx) tx, given);
        };
    return () ->
        Rows.of(procedure.row(), rows).rows().stream().map(nodeColumns::withNodes).iterator();
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // This procedure's binder made it.
  private <B> B body(Function<Schema, B> binder, ReadTx tx) {
    Object names = GraphReader.of(tx).schema().names();
    return (B)
        Layout.of(tx)
            .attachment(Bodies.class, Bodies::new)
            .bound
            .compute(
                this,
                (_, known) ->
                    known != null && known.names() == names
                        ? known
                        : new Body(names, binder.apply(tx.schema())))
            .code();
  }

  private Map<String, @Nullable Object> named(List<@Nullable Object> arguments) {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    if (takesNames
        && arguments.getFirst() instanceof Map<?, ?> map
        && arguments.stream().skip(1).allMatch(Objects::isNull)) {
      map.forEach((name, value) -> named.put(String.valueOf(name), value));
    } else {
      for (int i = 0; i < arguments.size(); i++) {
        named.put(parameters.get(i).name(), arguments.get(i));
      }
    }
    nodeParameters.takeNodes(named);
    for (org.kithdb.internal.binding.Field field : shape.fields()) {
      named.computeIfPresent(field.name(), (_, value) -> plain(value, field.type()));
    }
    return named;
  }

  /** As binding takes it: a zoned time is its instant, and an integer serves as a key in text. */
  private static @Nullable Object plain(@Nullable Object value, String type) {
    return switch (value) {
      case null -> null;
      case ZonedDateTime time when type.contains("instant") -> time.toInstant();
      case Long number when type.equals("string") -> number.toString();
      case List<?> list -> list.stream().<@Nullable Object>map(item -> plain(item, type)).toList();
      case Map<?, ?> map -> {
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        map.forEach((key, item) -> members.put(key, plain(item, type)));
        yield members;
      }
      default -> value;
    };
  }
}
