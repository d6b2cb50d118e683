package org.kithdb.internal.cypher.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.store.BlobText;

/** The inputs that a batch or its frame holds already. */
final class Inputs {
  private Inputs() {}

  /** A column of nodes or edges. */
  record OfIds(int column) implements Input {
    @Override
    public VectorType type() {
      return VectorType.ID;
    }

    @Override
    public Reader open(Frame frame) {
      return (batch, into) -> {
        long[] ids = into.reset(VectorType.ID, batch.size);
        System.arraycopy(batch.column(column), 0, ids, 0, batch.size);
        for (int row = 0; row < batch.size; row++) {
          if (ids[row] == Ids.NULL) {
            into.setNull(row);
          }
        }
        return true;
      };
    }
  }

  /** A column of objects that have, so far, all been of one type. */
  record OfValues(int column, VectorType type) implements Input {
    static @Nullable Input of(int column, Batch batch) {
      int row = 0;
      while (row < batch.size - 1 && batch.values[column][row] == null) {
        row++;
      }
      VectorType type = VectorType.of(batch.values[column][row]);
      return type == null ? null : new OfValues(column, type);
    }

    @Override
    public Reader open(Frame frame) {
      return (batch, into) -> {
        long[] values = into.reset(type, batch.size);
        for (int row = 0; row < batch.size; row++) {
          Object value = batch.values[column][row];
          if (value == null) {
            into.setNull(row);
          } else if (VectorType.of(value) == type) {
            values[row] = type.unbox(value);
          } else {
            return false;
          }
        }
        return true;
      };
    }

    @Override
    public boolean isStable() {
      return false;
    }
  }

  /** An expression that reads no column, such as a parameter. */
  record Uniform(Operand operand, VectorType type) implements Input {
    static @Nullable Input of(Operand operand, Batch batch, Frame frame) {
      VectorType type = VectorType.of(operand.tryEval(batch, 0, frame));
      return type == null ? null : new Uniform(operand, type);
    }

    @Override
    public Reader open(Frame frame) {
      return (batch, into) -> {
        Object value = operand.tryEval(batch, 0, frame);
        if (value == null || VectorType.of(value) != type) {
          return false;
        }
        Arrays.fill(into.reset(type, batch.size), 0, batch.size, type.unbox(value));
        return true;
      };
    }
  }

  /** Whether two columns of text are equal, or whether they are not. */
  record TextEquality(Input left, Input right, boolean wanted) implements Input {
    @Override
    public VectorType type() {
      return VectorType.BOOLEAN;
    }

    @Override
    public Reader open(Frame frame) {
      Reader lefts = left.open(frame);
      Reader rights = right.open(frame);
      var others = new Vector();
      BlobText text = frame.graph.text();
      return (batch, into) -> {
        if (!lefts.read(batch, into) || !rights.read(batch, others)) {
          return false;
        }
        into.type = VectorType.BOOLEAN;
        for (int row = 0; row < batch.size; row++) {
          if (into.nulls[row] || others.nulls[row]) {
            into.setNull(row);
          } else {
            into.values[row] = text.equal(into.values[row], others.values[row]) == wanted ? 1 : 0;
          }
        }
        return true;
      };
    }
  }

  /** Whether the nodes of a column bear a label. */
  record OfLabel(int column, Name<LabelPredicate> label) implements Input {
    @Override
    public VectorType type() {
      return VectorType.BOOLEAN;
    }

    @Override
    public Reader open(Frame frame) {
      return (batch, into) -> {
        long[] nodes = batch.column(column);
        long[] truths = into.reset(VectorType.BOOLEAN, batch.size);
        if (!gather(nodes, batch.size, truths, frame.graph)) {
          for (int row = 0; row < batch.size; row++) {
            if (nodes[row] == Ids.NULL) {
              into.setNull(row);
            } else {
              truths[row] = frame.graph.hasLabel(nodes[row], label) ? 1 : 0;
            }
          }
        }
        return true;
      };
    }

    private boolean gather(long[] nodes, int count, long[] truths, Graph graph) {
      if (nodes[0] == Ids.NULL || !PropertyInput.areOfOneTable(nodes, count)) {
        return false;
      }
      LabelPredicate predicate = label.in(nodes[0], graph);
      StoredLabel marked = predicate == null ? null : predicate.marks();
      if (predicate == null || marked == null) {
        Arrays.fill(truths, 0, count, predicate == null ? 0 : 1);
        return true;
      }
      if (!graph.tx.isPacked(marked.marks())) {
        return false;
      }
      marked.marks().storage.gather(nodes, count, truths, graph.reader.version);
      for (int row = 0; !predicate.when() && row < count; row++) {
        truths[row] ^= 1;
      }
      return true;
    }
  }
}
