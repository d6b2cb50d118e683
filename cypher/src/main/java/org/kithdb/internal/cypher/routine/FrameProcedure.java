package org.kithdb.internal.cypher.routine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Callable.Field;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Boundary;
import org.kithdb.internal.cypher.value.ListBuilder;

/**
 * A procedure that runs inside its statement. It takes and gives the statement's own values, so no
 * node is copied, and its memory and its changes count as the statement's.
 */
public final class FrameProcedure implements Callable {
  /** What a procedure does. One that writes must have done so before it returns. */
  @FunctionalInterface
  public interface Body {
    Iterable<List<@Nullable Object>> apply(Invocation call);
  }

  private final Heading heading;
  private final boolean writes;
  private final Body body;

  private FrameProcedure(String heading, boolean writes, Body body) {
    this.heading = Heading.parse(heading);
    this.writes = writes;
    this.body = body;
  }

  public static Callable reading(String heading, Body body) {
    return new FrameProcedure(heading, false, body);
  }

  public static Callable writing(String heading, Body body) {
    return new FrameProcedure(heading, true, body);
  }

  public static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  /** A row of one column for each value. */
  public static List<List<@Nullable Object>> column(Collection<?> values) {
    return values.stream().map(value -> row(value)).toList();
  }

  @Override
  public String name() {
    return heading.name();
  }

  @Override
  public List<Field> parameters() {
    return heading.parameters();
  }

  @Override
  public List<Field> columns() {
    return heading.results();
  }

  @Override
  public boolean writes() {
    return writes;
  }

  /** Checks the values' types, and calls the procedure. */
  public Iterable<List<@Nullable Object>> call(Frame frame, List<@Nullable Object> values) {
    return body.apply(new Invocation(heading, values, frame));
  }

  /** Calls it outside any statement, in a frame of its own. */
  @Override
  public List<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    try (var budget = new Budget(tx, Long.MAX_VALUE);
        var frame = new Frame(0, new Graph(tx), budget)) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (var row :
          call(frame, ListBuilder.map(arguments, it -> Boundary.in(it, frame), budget))) {
        rows.add(ListBuilder.map(row, it -> Boundary.out(it, frame), budget));
      }
      return rows;
    }
  }
}
