package org.kithdb.internal.cypher.execute.aggregate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;

/**
 * Gives the values of an expression codes, which are equal exactly if the values group together.
 */
final class KeyEncoder {
  private static final int OBJECT_ENTRY_BYTES = 80;

  private final VectorExpression.Run values;
  private final Frame frame;
  private boolean isTyped;

  /** Null if the values are boxed, and then numbered in the next fields. */
  private @Nullable VectorType type;

  private @Nullable TextInterner texts;
  private final Map<@Nullable Object, Integer> codes = new HashMap<>();
  private final List<Object> objects = new ArrayList<>();
  private final Vector boxed = new Vector();
  private long objectBytes;

  KeyEncoder(VectorExpression key, Frame frame) {
    values = key.open(frame);
    this.frame = frame;
  }

  long bytes() {
    return objectBytes + (texts == null ? 0 : texts.bytes());
  }

  Vector encode(Batch batch) {
    if (!isTyped) {
      adopt(values.stableType(batch));
    }
    if (type == null) {
      return encodeBoxed(batch);
    }
    Vector vector = values.evaluateAs(type, batch);
    for (int row = 0; type == VectorType.FLOAT && row < batch.size; row++) {
      vector.values[row] = type.order(vector.values[row]);
    }
    if (type == VectorType.TEXT) {
      texts().intern(vector.values, batch.size);
    }
    return vector;
  }

  private void adopt(@Nullable VectorType stable) {
    isTyped = true;
    type = stable;
  }

  private TextInterner texts() {
    if (texts == null) {
      texts = new TextInterner(frame.graph.text());
    }
    return texts;
  }

  private Vector encodeBoxed(Batch batch) {
    long[] numbers = boxed.reset(VectorType.INTEGER, batch.size);
    for (int row = 0; row < batch.size; row++) {
      Object value = values.eval(batch, row);
      if (value == null) {
        boxed.setNull(row);
      } else {
        numbers[row] = codeOf(value);
      }
    }
    return boxed;
  }

  private long codeOf(Object value) {
    Object key = Comparisons.groupingKey(value);
    Integer code = codes.get(key);
    if (code != null) {
      return code;
    }
    codes.put(key, objects.size());
    objects.add(value);
    objectBytes += OBJECT_ENTRY_BYTES + frame.budget.sizeOf(value);
    return objects.size() - 1L;
  }

  /**
   * Replaces another thread's codes for the same expression, of which none is a null's, by ours.
   */
  void translate(KeyEncoder other, long[] foreign, int count) {
    if (!isTyped) {
      adopt(other.type);
    }
    assert type == other.type;
    if (other.texts != null) {
      texts().intern(foreign, count);
    }
    for (int i = 0; type == null && i < count; i++) {
      foreign[i] = codeOf(other.objects.get((int) foreign[i]));
    }
  }
}
