package org.kithdb.internal.cypher.execute.batch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.plan.Finder;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.QueryException;

/** Finds nodes by a property's value: by their tables' keys, or else by a {@link HashLookup}. */
final class Seek implements Producer.Plan {
  private final Operator.Seek seek;
  private final Columns columns;
  private final Operand value;
  private final Name<StoredProperty> key;
  private final List<Operand> otherValues;
  private final List<Name<StoredProperty>> otherKeys;

  Seek(Operator.Seek seek, Columns columns, Compiler compiler) {
    this.seek = seek;
    this.columns = columns;
    value = Operand.of(seek.value(), columns, compiler);
    key = Name.key(seek.key());
    otherValues =
        seek.others().stream().map(it -> Operand.of(it.value(), columns, compiler)).toList();
    otherKeys = seek.others().stream().map(it -> Name.key(it.key())).toList();
  }

  @Override
  public List<Variable> adds() {
    return List.of(seek.node());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final HashLookup byHash;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
      byHash = new HashLookup(frame, seek.unkeyed(), key, otherKeys);
    }

    @Override
    protected boolean produce(IdBatch in, int row) {
      Object wanted = wanted(in, row);
      if (wanted == null) {
        return true;
      }
      if (wanted instanceof QueryException || (seek.isList() && !(wanted instanceof List))) {
        return seek.tables().stream().allMatch(table -> giveAll(in, row, table));
      }
      List<?> values = seek.isList() ? (List<?>) wanted : List.of(wanted);
      for (Finder primary : seek.keys()) {
        if (!give(in, row, requireNonNull(findAny(values, it -> withKey(primary, it))))) {
          return false;
        }
      }
      if (seek.unkeyed().isEmpty()) {
        return true;
      }
      long[] found = findAny(values, byHash::find);
      return found != null ? give(in, row, found) : giveThoseWithTheKey(in, row);
    }

    /** The value, or a list of it and the others. A null or an error among them stands for all. */
    private @Nullable Object wanted(IdBatch in, int row) {
      Object first = value.tryEval(in, row, frame);
      if (otherValues.isEmpty() || first == null || first instanceof QueryException) {
        return first;
      }
      List<Object> all = new ArrayList<>(1 + otherValues.size());
      all.add(first);
      for (Operand operand : otherValues) {
        Object other = operand.tryEval(in, row, frame);
        if (other == null || other instanceof QueryException) {
          return other;
        }
        all.add(other);
      }
      return all;
    }

    private boolean giveThoseWithTheKey(IdBatch in, int row) {
      for (LabelPredicate part : seek.unkeyed()) {
        if (key.in(Ids.of(part.table().id, 0), frame.graph) != null && !giveAll(in, row, part)) {
          return false;
        }
      }
      return true;
    }

    private long[] withKey(Finder primary, Object wanted) {
      long[] found = primary.find(wanted, Integer.MAX_VALUE, frame.graph);
      return primary instanceof Finder.ByKey
          ? found
          : Arrays.stream(found)
              .filter(node -> seek.tables().contains(frame.graph.layout().table(node)))
              .toArray();
    }

    /** Each node once, or null if the lookup gives that for one of the values. */
    private long @Nullable [] findAny(List<?> values, Function<Object, long @Nullable []> lookup) {
      if (values.size() == 1 && values.getFirst() != null) {
        return lookup.apply(values.getFirst());
      }
      LongStream.Builder all = LongStream.builder();
      for (Object wanted : values) {
        frame.budget.tick();
        if (wanted != null) {
          long[] found = lookup.apply(wanted);
          if (found == null) {
            return null;
          }
          Arrays.stream(found).forEach(all);
        }
      }
      return all.build().sorted().distinct().toArray();
    }
  }
}
