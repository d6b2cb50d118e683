package org.kithdb.internal.cypher.batch;

import java.util.Collections;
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
import org.kithdb.query.QueryException;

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

  /** The keys of the maps that stand for what has been deleted, and for a path that is in part. */
  private static final String DELETED = "deleted entity", BROKEN = "broken path";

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
      case NodeValue node when isGone(node.id(), graph) -> standIn(DELETED, node.id());
      case EdgeValue edge when isGone(edge.id(), graph) -> standIn(DELETED, edge.id());
      case PathValue path -> current(path, graph);
      case List<?> list -> list.stream().<@Nullable Object>map(it -> current(it, graph)).toList();
      case Map<?, ?> map when map.containsKey(DELETED) -> standIn(DELETED, map.get(DELETED));
      case Map<?, ?> map when map.containsKey(BROKEN) -> standIn(BROKEN, map.get(BROKEN));
      case Map<?, ?> map -> {
        Map<Object, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
        map.forEach((key, item) -> copy.put(key, current(item, graph)));
        yield copy;
      }
      default -> value;
    };
  }

  private @Nullable Object current(PathValue path, GraphReader graph) {
    List<Long> ids =
        Stream.concat(
                path.nodes().stream().map(NodeValue::id), path.edges().stream().map(EdgeValue::id))
            .toList();
    long gone = ids.stream().filter(id -> isGone(id, graph)).count();
    return gone == 0 ? path : standIn(gone == ids.size() ? DELETED : BROKEN, ids);
  }

  private static boolean isGone(long id, GraphReader graph) {
    return graph.resolve(id) == Ids.NULL;
  }

  private @Nullable Object standIn(String key, @Nullable Object id) {
    if (keepsDeleted) {
      return Collections.<String, @Nullable Object>singletonMap(key, id);
    }
    // As null, the rest of the path would be passed over too.
    if (key.equals(BROKEN)) {
      throw new QueryException(
          QueryException.Kind.ENTITY_NOT_FOUND,
          "DeletedEntityAccess",
          "An earlier batch deleted a part of this batch's path. Give the batches nodes instead, as with UNWIND nodes(p) AS n.");
    }
    return null;
  }
}
