package org.kithdb.internal.cypher.execute.batch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.plan.Comparison;
import org.kithdb.internal.cypher.plan.Finder;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.cypher.vector.Operand;
import org.kithdb.query.QueryException;

/** Finds nodes by a property's value: by their tables' keys, or else by a {@link HashLookup}. */
public final class Seek implements Producer.Plan {
  private static final long[] NO_HASHES = {};

  private record Join(JoinKeys probes, Local<HashLookup> table) {}

  private final Operator.Seek seek;
  private final Columns columns;
  private final Operand value;
  private final Name<StoredProperty> key;
  private final @Nullable Join join;

  public Seek(Operator.Seek seek, Columns columns, BatchCompiler compiler) {
    this.seek = seek;
    this.columns = columns;
    value = Operand.of(seek.value(), columns, compiler);
    key = Name.key(seek.key());
    join = seek.unkeyed().isEmpty() ? null : join(seek, columns, compiler);
  }

  private static Join join(Operator.Seek seek, Columns columns, BatchCompiler compiler) {
    List<Expr> values = new ArrayList<>(List.of(seek.value()));
    List<Expr> properties = new ArrayList<>(List.of(new Expr.Lookup(seek.node(), seek.key())));
    for (Comparison other : seek.others()) {
      values.add(other.value());
      properties.add(new Expr.Lookup(seek.node(), other.key()));
    }
    var built = new JoinKeys(properties, Columns.of(List.of(seek.node())), compiler);
    return new Join(
        new JoinKeys(values, columns, compiler),
        compiler.local(frame -> new HashLookup(frame, seek.unkeyed(), built)));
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
    private final LongList found = new LongList();
    private @Nullable Function<Batch, long[]> hasher;
    private long[] hashes = NO_HASHES;

    /** Null while the unkeyed nodes are scanned. */
    private @Nullable HashLookup table;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1);
    }

    @Override
    public boolean accept(Batch in) {
      if (join != null) {
        table = tableFor(join, in.size);
        if (table != null && !seek.isList()) {
          hasher = hasher == null ? join.probes().open(frame) : hasher;
          hashes = hasher.apply(in);
        }
      }
      return super.accept(in);
    }

    private @Nullable HashLookup tableFor(Join hashed, int lookups) {
      HashLookup shared = frame.inherited(hashed.table());
      if (shared != null && shared.isBuilt()) {
        return shared;
      }
      HashLookup own = frame.local(hashed.table());
      return own.prepare(lookups) ? own : null;
    }

    @Override
    protected boolean produce(Batch in, int row) {
      if (table != null && !seek.isList() && seek.keys().isEmpty()) {
        return hashes[row] == JoinKeys.FAILED ? giveEvery(in, row) : giveHashed(in, row, List.of());
      }
      Object wanted = value.tryEval(in, row, frame);
      if (wanted == null) {
        return true;
      }
      if (wanted instanceof QueryException || (seek.isList() && !(wanted instanceof List))) {
        return giveEvery(in, row);
      }
      List<?> values = seek.isList() ? (List<?>) wanted : List.of(wanted);
      for (Finder primary : seek.keys()) {
        if (!giveKeyed(in, row, primary, values)) {
          return false;
        }
      }
      return table != null ? giveHashed(in, row, values) : giveThoseWithTheKey(in, row);
    }

    /** The filter that follows raises the error. */
    private boolean giveEvery(Batch in, int row) {
      return seek.tables().stream().allMatch(nodes -> giveAll(in, row, nodes));
    }

    private boolean giveKeyed(Batch in, int row, Finder primary, List<?> values) {
      found.size = 0;
      for (Object wanted : values) {
        frame.budget.tick();
        if (wanted != null) {
          for (long node : primary.find(wanted, Integer.MAX_VALUE, frame.graph)) {
            if (primary instanceof Finder.ByKey
                || seek.tables().contains(frame.graph.layout().table(node))) {
              found.add(node);
            }
          }
        }
      }
      if (values.size() > 1) {
        found.sortDistinct();
      }
      return give(in, row, found.items, 0, found.size);
    }

    private boolean giveHashed(Batch in, int row, List<?> values) {
      HashLookup lookup = requireNonNull(table);
      found.size = 0;
      if (seek.isList()) {
        values.stream()
            .mapToLong(JoinKeys::hashOf)
            .filter(hash -> hash < JoinKeys.NULL)
            .distinct()
            .forEach(hash -> lookup.find(hash, found));
        found.sortDistinct();
      } else if (hashes[row] < JoinKeys.NULL) {
        lookup.find(hashes[row], found);
      }
      return give(in, row, found.items, 0, found.size);
    }

    private boolean giveThoseWithTheKey(Batch in, int row) {
      for (LabelPredicate part : seek.unkeyed()) {
        if (key.in(Ids.of(part.table().id, 0), frame.graph) != null && !giveAll(in, row, part)) {
          return false;
        }
      }
      return true;
    }
  }
}
