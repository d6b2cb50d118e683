package org.kithdb.internal.cypher.execute.batch;

import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.graph.Stored;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Property;

/**
 * Finds nodes by a property's value: by key, by index, or by a hash table that it builds once it
 * has been asked a few times with no write between. Where none of them can tell, it gives every
 * node.
 */
final class Seek implements Producer.Plan {
  private static final int SCANS_BEFORE_HASHING = 2;
  private static final int BYTES_EACH = 112;
  private static final int[] NO_ROWS = {};

  private final Operator.Seek seek;
  private final Columns columns;
  private final Operand value;
  private final Set<Property> indexed;

  Seek(Operator.Seek seek, Columns columns, Compiler compiler, Layout layout) {
    this.seek = seek;
    this.columns = columns;
    value = Operand.of(seek.value(), columns, compiler);
    indexed = seek.properties().stream().filter(layout::isIndexed).collect(Collectors.toSet());
  }

  @Override
  public List<Variable> adds() {
    return List.of(seek.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  /** Times share a key whatever their zones, since a declared DATETIME equals all of them. */
  private static @Nullable Object hashKey(Object value) {
    return value instanceof ZonedDateTime time ? time.toInstant() : Comparisons.groupingKey(value);
  }

  private final class Run extends Producer {
    private final Map<Property, Map<@Nullable Object, IntArrayList>> hashed = new HashMap<>();
    private long hashedAt = -1;
    private long held;
    private int scans;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
    }

    @Override
    protected boolean produce(IdBatch in, int row) {
      Object wanted = value.tryEval(in, row, frame);
      if (wanted instanceof QueryException) {
        return seek.properties().stream().allMatch(property -> giveAll(in, row, property.table()));
      }
      if (wanted == null) {
        return true;
      }
      for (Property property : seek.properties()) {
        int[] rows =
            !seek.isList()
                ? find(property, wanted)
                : wanted instanceof List<?> list ? findAny(property, list) : null;
        if (!(rows == null
            ? giveAll(in, row, property.table())
            : give(in, row, property.table(), rows))) {
          return false;
        }
      }
      return true;
    }

    private int @Nullable [] findAny(Property property, List<?> values) {
      IntStream.Builder all = IntStream.builder();
      for (Object wanted : values) {
        int[] rows = wanted == null ? NO_ROWS : find(property, wanted);
        if (rows == null) {
          return null;
        }
        Arrays.stream(rows).forEach(all);
      }
      return all.build().sorted().distinct().toArray();
    }

    private int @Nullable [] find(Property property, Object wanted) {
      if (indexed.contains(property)) {
        Object sought = Stored.toSearch(wanted, property.type());
        return sought == null ? null : Stored.candidates(frame.graph.tx, property, sought);
      }
      if (hashedAt != frame.graph.writes()) {
        hashedAt = frame.graph.writes();
        hashed.clear();
        frame.budget.release(held);
        held = 0;
        scans = 0;
      }
      if (!hashed.containsKey(property)
          && (++scans <= SCANS_BEFORE_HASHING * seek.properties().size()
              || !hasRoomFor(property))) {
        return null;
      }
      IntArrayList rows = hashed.computeIfAbsent(property, this::hash).get(hashKey(wanted));
      return rows == null ? NO_ROWS : rows.toIntArray();
    }

    private boolean hasRoomFor(Property property) {
      return (long) BYTES_EACH * frame.graph.tx.count(property.table()) < frame.budget.room() / 2;
    }

    private Map<@Nullable Object, IntArrayList> hash(Property property) {
      ReadTx tx = frame.graph.tx;
      Map<@Nullable Object, IntArrayList> rows = new HashMap<>();
      for (int row = 0, limit = tx.rowLimit(property.table()); row < limit; row++) {
        Object stored = QueryValues.fromStored(tx.get(property, row));
        if (stored != null) {
          long bytes = BYTES_EACH + frame.budget.sizeOf(stored);
          frame.budget.hold(bytes);
          held += bytes;
          rows.computeIfAbsent(hashKey(stored), _ -> new IntArrayList()).addInt(row);
        }
      }
      return rows;
    }
  }
}
