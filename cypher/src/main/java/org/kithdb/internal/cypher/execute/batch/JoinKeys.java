package org.kithdb.internal.cypher.execute.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;
import org.kithdb.internal.store.BlobText;
import org.kithdb.internal.value.Hashes;
import org.kithdb.query.QueryException;

/** Hashes some expressions of each row, alike for equal values however they are held. */
final class JoinKeys {
  /** The hash of keys of which one is null, and so equals nothing. */
  static final long NULL = 1L << Integer.SIZE;

  /** The hash of keys of which one has failed. */
  static final long FAILED = NULL + 1;

  private final List<VectorExpression> keys;

  JoinKeys(List<Expr> keys, Columns columns, BatchCompiler compiler) {
    this.keys = keys.stream().map(key -> new VectorExpression(key, columns, compiler)).toList();
  }

  /** The hash of one key. */
  static long hashOf(@Nullable Object value) {
    return combine(0, value);
  }

  private static long combine(long hash, @Nullable Object value) {
    return switch (value) {
      case null -> Math.max(hash, NULL);
      case QueryException _ -> FAILED;
      case String text -> combine(hash, new BlobText.Needle(text.getBytes(UTF_8)).hash());
      default -> {
        VectorType type = VectorType.of(value);
        yield type != null
            ? combine(hash, canonical(type, type.unbox(value)))
            : combine(hash, (long) Objects.hashCode(Comparisons.groupingKey(value)));
      }
    };
  }

  private static long canonical(VectorType type, long value) {
    double real = Double.longBitsToDouble(value);
    return type == VectorType.FLOAT && real == Math.rint(real) ? (long) real : value;
  }

  private static long combine(long hash, long value) {
    return hash >= NULL ? hash : Integer.toUnsignedLong(Hashes.hash(31 * hash + value));
  }

  /** Gives an array of each row's hash, which is valid until it is asked again. */
  Function<Batch, long[]> open(Frame frame) {
    List<VectorExpression.Run> runs = keys.stream().map(key -> key.open(frame)).toList();
    var spare = new LongList();
    return batch -> {
      long[] hashes = spare.reserve(batch.size);
      Arrays.fill(hashes, 0, batch.size, 0);
      for (int i = 0; i < runs.size(); i++) {
        Vector values = runs.get(i).evaluate(batch);
        for (int row = 0; row < batch.size; row++) {
          hashes[row] =
              values == null
                  ? combine(hashes[row], keys.get(i).closures.tryEval(batch, row, frame))
                  : combine(hashes[row], values, row, frame.graph.text());
        }
      }
      return hashes;
    };
  }

  private static long combine(long hash, Vector values, int row, BlobText text) {
    if (values.nulls[row]) {
      return Math.max(hash, NULL);
    }
    long value = values.values[row];
    return combine(
        hash, values.type == VectorType.TEXT ? text.hash(value) : canonical(values.type, value));
  }
}
