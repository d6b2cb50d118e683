package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.IdIndex;

/** Numbers the different values of some keys, in the order that they first come. */
interface Groups {
  static Groups by(List<Variable> keys, RowMaterializer materializer, Frame frame) {
    if (keys.isEmpty() || !keys.stream().allMatch(Variable::holdsId)) {
      return new ValueGroups(keys, materializer, frame);
    }
    return keys.size() == 1
        ? new ById(keys.getFirst().slot(), frame, IdIndex.borrow(frame))
        : new IdTupleGroups(keys, frame);
  }

  int size();

  /** The number of the frame's group, which is added if it is new. */
  int find();

  /** Puts a group's keys into the frame. */
  void restore(int group);

  void clear();

  record ById(int slot, Frame frame, IdIndex index) implements Groups {
    @Override
    public int size() {
      return index.size();
    }

    @Override
    public int find() {
      return index.add(frame.ids[slot]);
    }

    @Override
    public void restore(int group) {
      frame.budget.tick();
      frame.ids[slot] = index.id(group);
    }

    @Override
    public void clear() {
      index.clear();
    }
  }
}
