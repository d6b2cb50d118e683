package org.kithdb.internal.cypher.execute.batch;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;

/** Which variables a batch holds, at one point of a pipeline. The frame has all others. */
record Columns(List<Variable> variables) {
  Columns with(List<Variable> more) {
    return new Columns(Stream.concat(variables.stream(), more.stream()).toList());
  }

  int width() {
    return variables.size();
  }

  /** A variable's column, or -1. */
  int of(Variable variable) {
    return variables.indexOf(variable);
  }

  /** Copies those of some variables that are here into the frame. */
  Loader loader(Collection<Variable> wanted) {
    return new Loader(wanted.stream().filter(variables::contains).toList(), this);
  }

  /** Puts a part of a batch's row into the frame, for an expression to read. */
  static final class Loader {
    private final int[] columns;
    private final int[] slots;

    private Loader(List<Variable> variables, Columns in) {
      columns = variables.stream().mapToInt(in::of).toArray();
      slots = variables.stream().mapToInt(Variable::slot).toArray();
    }

    boolean isEmpty() {
      return columns.length == 0;
    }

    void load(IdBatch batch, int row, Frame frame) {
      for (int i = 0; i < columns.length; i++) {
        frame.ids[slots[i]] = batch.column(columns[i])[row];
      }
    }
  }

  /** Reads one variable, from its column or from the frame. */
  Reader reader(Variable variable) {
    return new Reader(of(variable), variable.slot());
  }

  record Reader(int column, int slot) {
    long id(IdBatch batch, int row, Frame frame) {
      return column < 0 ? frame.ids[slot] : batch.column(column)[row];
    }
  }
}
