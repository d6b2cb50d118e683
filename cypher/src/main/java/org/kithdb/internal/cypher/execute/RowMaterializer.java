package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.spill.SavedRow;

/** Copies out of a frame the variables that must outlive their row, and puts them back. */
final class RowMaterializer {
  private final int[] idSlots;
  private final int[] valueSlots;

  RowMaterializer(List<Variable> variables) {
    idSlots = variables.stream().filter(Variable::holdsId).mapToInt(Variable::slot).toArray();
    valueSlots = variables.stream().filter(it -> !it.holdsId()).mapToInt(Variable::slot).toArray();
  }

  /** The variables that hold ids are a row's first longs. */
  int longs() {
    return idSlots.length;
  }

  /** The others are its first values. */
  int values() {
    return valueSlots.length;
  }

  /** A variable's place among the longs or among the values, or -1 if it is not copied. */
  int columnOf(Variable variable) {
    int[] slots = variable.holdsId() ? idSlots : valueSlots;
    for (int column = 0; column < slots.length; column++) {
      if (slots[column] == variable.slot()) {
        return column;
      }
    }
    return -1;
  }

  /** A row for the variables, with further columns after theirs. */
  SavedRow newRow(int moreLongs, int moreValues) {
    return new SavedRow(idSlots.length + moreLongs, valueSlots.length + moreValues);
  }

  void save(Frame frame, SavedRow row) {
    for (int i = 0; i < idSlots.length; i++) {
      row.longs[i] = frame.ids[idSlots[i]];
    }
    for (int i = 0; i < valueSlots.length; i++) {
      row.values[i] = frame.values[valueSlots[i]];
    }
  }

  void restore(SavedRow row, Frame frame) {
    for (int i = 0; i < idSlots.length; i++) {
      frame.ids[idSlots[i]] = row.longs[i];
    }
    for (int i = 0; i < valueSlots.length; i++) {
      frame.values[valueSlots[i]] = row.values[i];
    }
  }

  /** Restores a row and passes it on. Returns whether more are wanted. */
  boolean replay(SavedRow row, Frame frame, Sink next) {
    restore(row, frame);
    return next.accept();
  }
}
