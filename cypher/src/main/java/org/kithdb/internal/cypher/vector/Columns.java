package org.kithdb.internal.cypher.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;

/**
 * The variables that a batch has at one point of a pipeline, and those of them that it must pass
 * on. The frame holds all others. A <em>virtual</em> variable has no column, and is computed from
 * the others wherever it is read, so that the expression around it can stay unboxed.
 */
public final class Columns {
  /** How many rows each stands for. A batch without this column has a weight of one. */
  public static final Variable WEIGHT = new Variable("weight", -1, Variable.Kind.NODE);

  /** The row of the outer batch that a row of an inner pipeline came from. */
  public static final Variable ORIGIN = new Variable("origin", -2, Variable.Kind.NODE);

  public static final Columns NONE = of(List.of());

  private record Definition(Expr value, Evaluator evaluator) {}

  private final List<Variable> ids;
  private final List<Variable> values;
  private final Map<Variable, Definition> virtual;
  private final int[] keptIds;
  private final int[] keptValues;

  private Columns(
      List<Variable> all, Map<Variable, Definition> virtual, Predicate<Variable> isKept) {
    List<Variable> ids = new ArrayList<>();
    List<Variable> values = new ArrayList<>();
    all.forEach(variable -> (variable.holdsId() ? ids : values).add(variable));
    this.ids = ids;
    this.values = values;
    this.virtual = virtual;
    keptIds = places(ids, isKept);
    keptValues = places(values, isKept);
  }

  public static Columns of(List<Variable> variables) {
    return new Columns(variables, Map.of(), _ -> true);
  }

  private static int[] places(List<Variable> variables, Predicate<Variable> test) {
    int[] places = new int[variables.size()];
    int count = 0;
    for (int i = 0; i < places.length; i++) {
      if (test.test(variables.get(i))) {
        places[count++] = i;
      }
    }
    return Arrays.copyOf(places, count);
  }

  public List<Variable> variables() {
    List<Variable> all = new ArrayList<>(ids);
    all.addAll(values);
    return all;
  }

  /** The same columns, of which it passes on the weight, the origin, and what is still read. */
  public Columns keeping(Collection<Variable> live) {
    Set<Variable> stored = stored(live);
    return new Columns(variables(), virtual, it -> it.slot() < 0 || stored.contains(it));
  }

  /** The same columns, of which it passes on only what some variables need. */
  public Columns keepingOnly(Collection<Variable> wanted) {
    return new Columns(variables(), virtual, stored(wanted)::contains);
  }

  /** The same columns, of which one is not passed on after all. */
  public Columns dropping(Variable dropped) {
    List<Variable> kept = kept();
    return new Columns(variables(), virtual, it -> kept.contains(it) && !it.equals(dropped));
  }

  private List<Variable> kept() {
    List<Variable> kept = new ArrayList<>();
    Arrays.stream(keptIds).forEach(column -> kept.add(ids.get(column)));
    Arrays.stream(keptValues).forEach(column -> kept.add(values.get(column)));
    return kept;
  }

  /** The columns of a new batch: those that are passed on, and then some more. */
  public Columns then(List<Variable> added) {
    List<Variable> all = kept();
    all.addAll(added);
    return new Columns(all, virtual, _ -> true);
  }

  /** The same columns, with another virtual variable. */
  public Columns defining(Step.Let let, Compiler compiler) {
    Map<Variable, Definition> more = new HashMap<>(virtual);
    more.put(let.variable(), new Definition(let.value(), compiler.expression(let.value())));
    return new Columns(variables(), more, _ -> true);
  }

  /** What a variable stands for, if it is virtual. */
  public @Nullable Expr definition(Variable variable) {
    Definition definition = virtual.get(variable);
    return definition == null ? null : definition.value();
  }

  /** The variables with columns that some variables are, or are computed from. */
  public Set<Variable> stored(Collection<Variable> variables) {
    Set<Variable> needed = new LinkedHashSet<>();
    addNeeded(variables, needed);
    needed.removeAll(virtual.keySet());
    return needed;
  }

  /** Adds each after those that it is computed from. */
  private void addNeeded(Collection<Variable> variables, Set<Variable> needed) {
    for (Variable variable : variables) {
      Definition definition = virtual.get(variable);
      if (definition != null && !needed.contains(variable)) {
        addNeeded(definition.value().reads(), needed);
      }
      if (definition != null || ids.contains(variable) || values.contains(variable)) {
        needed.add(variable);
      }
    }
  }

  /** The place of a variable among the columns of its kind, or -1. */
  public int of(Variable variable) {
    return (variable.holdsId() ? ids : values).indexOf(variable);
  }

  /**
   * The latest column of ids that some variables come from, or -1 if they come from none or from
   * other values too. Earlier columns change less often from row to row.
   */
  public int depth(Collection<Variable> variables) {
    Set<Variable> stored = stored(variables);
    return ids.containsAll(stored) ? stored.stream().mapToInt(this::of).max().orElse(-1) : -1;
  }

  public int idCount() {
    return ids.size();
  }

  public int valueCount() {
    return values.size();
  }

  public int keptIdCount() {
    return keptIds.length;
  }

  public int keptValueCount() {
    return keptValues.length;
  }

  /** Keeps the rows with the first {@code count} of some ascending numbers, in place. */
  public void keep(Batch batch, int[] rows, int count) {
    if (count < batch.size) {
      select(batch, rows, count, batch, 0);
    }
  }

  /** Makes some rows the last, from a place on, of a batch that has the same columns. */
  public void select(Batch from, int[] rows, int count, Batch to, int at) {
    for (int column : keptIds) {
      copy(from.column(column), rows, count, to.column(column, at + count), at);
    }
    for (int column : keptValues) {
      copy(from.values[column], rows, count, to.valueColumn(column, at + count), at);
    }
    to.size = at + count;
  }

  /** Copies what is passed on of some rows to a batch that {@link #then} describes. */
  public void pass(Batch from, int[] rows, int count, Batch to) {
    for (int i = 0; i < keptIds.length; i++) {
      copy(from.column(keptIds[i]), rows, count, to.column(i, count), 0);
    }
    for (int i = 0; i < keptValues.length; i++) {
      copy(from.values[keptValues[i]], rows, count, to.valueColumn(i, count), 0);
    }
    to.size = count;
  }

  /** As {@link #pass}, for all rows. */
  public void passAll(Batch from, Batch to) {
    for (int i = 0; i < keptIds.length; i++) {
      System.arraycopy(from.column(keptIds[i]), 0, to.column(i, from.size), 0, from.size);
    }
    for (int i = 0; i < keptValues.length; i++) {
      System.arraycopy(from.values[keptValues[i]], 0, to.valueColumn(i, from.size), 0, from.size);
    }
    to.size = from.size;
  }

  private static void copy(long[] from, int[] rows, int count, long[] to, int at) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[rows[i]];
    }
  }

  private static void copy(
      @Nullable Object[] from, int[] rows, int count, @Nullable Object[] to, int at) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[rows[i]];
    }
  }

  /** What puts those of some variables that are here into the frame. */
  public RowLoader loader(Collection<Variable> wanted) {
    Set<Variable> needed = new LinkedHashSet<>();
    addNeeded(wanted, needed);
    var loader = new RowLoader.Builder();
    for (Variable variable : needed) {
      Definition definition = virtual.get(variable);
      if (definition != null) {
        loader.compute(variable, definition.evaluator());
      } else if (variable.slot() >= 0) {
        loader.copy(variable, of(variable));
      }
    }
    return loader.build();
  }

  public Reader reader(Variable variable) {
    return new Reader(of(variable), variable.slot());
  }

  /** Reads a node or an edge, from its column or from the frame. */
  public record Reader(int column, int slot) {
    public long id(Batch batch, int row, Frame frame) {
      return column < 0 ? frame.ids[slot] : batch.column(column)[row];
    }

    /** The ids of all rows, which it writes into {@code spare} if they have no column. */
    public long[] ids(Batch batch, Frame frame, LongList spare) {
      if (column >= 0) {
        return batch.column(column);
      }
      long[] ids = spare.reserve(batch.size);
      Arrays.fill(ids, 0, batch.size, frame.ids[slot]);
      return ids;
    }
  }
}
