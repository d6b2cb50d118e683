package org.kithdb.internal.cypher.execute;

import java.util.List;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.IdIndex;

/** Numbers the different values of some keys, in the order that they first come. */
interface Groups {
  int ABSENT = IdIndex.ABSENT;

  static Groups by(List<Variable> keys, RowMaterializer materializer, Frame frame) {
    if (keys.isEmpty() || !keys.stream().allMatch(Variable::holdsId)) {
      return new ValueGroups(keys, materializer, frame);
    }
    return keys.size() == 1
        ? new ById(keys.getFirst().slot(), frame, IdIndex.borrowUncounted(frame))
        : new IdTupleGroups(keys, frame);
  }

  int size();

  /** The number of the frame's group, or {@link #ABSENT}. */
  int find();

  /** What the group that was just found absent would take. The caller holds that. */
  long bytesToAdd();

  /** Adds the group that was just weighed, and returns its number. */
  int add();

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
      return index.find(frame.ids[slot]);
    }

    @Override
    public long bytesToAdd() {
      return IdIndex.BYTES_EACH;
    }

    @Override
    public int add() {
      return index.add(frame.ids[slot]);
    }

    @Override
    public void restore(int group) {
      frame.ids[slot] = index.id(group);
    }

    @Override
    public void clear() {
      index.clear();
    }
  }
}
