package org.kithdb.internal.cypher.batch;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/**
 * Starts a part of a statement with the rows that an earlier transaction gave. Each is a variable
 * for each name, after its {@link #NUMBER}.
 *
 * @param keepsDeleted whether what has been deleted since is a map of its id, which can still be
 *     counted, or else null, which a write passes over
 */
public record IncomingRows(List<String> names, boolean keepsDeleted) implements Callable {
  /** The column of a row's place among those that are given. */
  public static final String NUMBER = "row number";

  private static final ScopedValue<Iterator<List<@Nullable Object>>> ROWS =
      ScopedValue.newInstance();

  /** Runs a part from some rows. */
  public static <T> T from(Iterator<List<@Nullable Object>> rows, Supplier<T> part) {
    return ScopedValue.where(ROWS, rows).call(part::get);
  }

  /** The clause that starts the part. */
  public Clause clause(boolean numbered) {
    List<Clause.Yield> yields =
        columns().stream()
            .skip(numbered ? 0 : 1)
            .map(column -> new Clause.Yield(column.name(), new Expr.Name(column.name())))
            .toList();
    return new Clause.Call(name(), List.of(), yields, false, null);
  }

  @Override
  public String name() {
    return "INCOMING ROWS";
  }

  @Override
  public List<Field> parameters() {
    return List.of();
  }

  @Override
  public List<Field> columns() {
    return Stream.concat(Stream.of(NUMBER), names.stream())
        .map(name -> new Field(name, ValueType.ANY, false))
        .toList();
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public Iterable<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    Iterator<List<@Nullable Object>> rows = ROWS.get();
    GraphReader graph = GraphReader.of(tx);
    return () ->
        new Iterator<>() {
          private long number;

          @Override
          public boolean hasNext() {
            return rows.hasNext();
          }

          @Override
          public List<@Nullable Object> next() {
            return Stream.<@Nullable Object>concat(
                    Stream.of(number++), rows.next().stream().map(it -> current(it, graph)))
                .toList();
          }
        };
  }

  /** A value with whatever in it has been deleted replaced. */
  public @Nullable Object current(@Nullable Object value, GraphReader graph) {
    return switch (value) {
      case null -> null;
      case NodeValue node when graph.resolve(node.id()) == Ids.NULL -> deleted(node.id());
      case EdgeValue edge when graph.resolve(edge.id()) == Ids.NULL -> deleted(edge.id());
      case PathValue path when !isWhole(path, graph) ->
          deleted(path.edges().stream().map(EdgeValue::id).toList());
      case List<?> list -> list.stream().<@Nullable Object>map(it -> current(it, graph)).toList();
      case Map<?, ?> map -> {
        Map<Object, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
        map.forEach((key, item) -> copy.put(key, current(item, graph)));
        yield copy;
      }
      default -> value;
    };
  }

  private static boolean isWhole(PathValue path, GraphReader graph) {
    return graph.resolve(path.nodes().getFirst().id()) != Ids.NULL
        && path.edges().stream().allMatch(edge -> graph.resolve(edge.id()) != Ids.NULL);
  }

  private @Nullable Object deleted(Object id) {
    return keepsDeleted ? Map.of("deleted", id) : null;
  }
}
