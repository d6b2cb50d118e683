package org.kithdb.internal.cypher.plan;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.expression.Expressions;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Local;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.value.Hashes;
import org.kithdb.query.QueryException;

/**
 * Estimates from a few hundred rows of the data itself. The rows are spread evenly, and chosen
 * alike each time, so that the same graph gives the same plan.
 */
final class Sampler {
  private static final int ROWS = 256;

  /** With so many rows on each side of a condition, its share is known well enough. */
  private static final int ENOUGH = 24;

  private static final int EDGES = 128;

  private final Frame frame;
  private final GraphReader tx;

  Sampler(Frame frame) {
    this.frame = frame;
    tx = frame.graph.tx;
  }

  /** The i-th row of a sequence whose every beginning is spread evenly. */
  private static int spread(int i, int rows) {
    return (int) Math.unsignedMultiplyHigh((i + 1) * Hashes.GOLDEN_RATIO, rows);
  }

  /** Some nodes of those that bear a label, from each table in proportion. */
  long[] nodes(List<LabelPredicate> parts) {
    long total = parts.stream().mapToLong(tx::count).sum();
    var sample = new LongArrayList();
    int[] next = new int[1];
    for (LabelPredicate part : parts) {
      int count = tx.count(part);
      int limit = tx.rowLimit(part.table());
      for (int i = 0, wanted = share(count, total, ROWS); i < wanted; i++) {
        int from = wanted < count ? spread(i, limit) : i == 0 ? 0 : next[0] + 1;
        if (tx.scan(part, from, next) > 0) {
          sample.addLong(Ids.of(part.table().id, next[0]));
        }
      }
    }
    return sample.toLongArray();
  }

  /** Some edges of relations. Shared edges are of too many kinds to stand for any. */
  long[] edges(HopSet hopSet, int most) {
    List<StoredTable> tables = hopSet.shared() == null ? hopSet.edgeTables() : List.of();
    long total = tables.stream().mapToLong(tx::count).sum();
    var sample = new LongArrayList();
    for (StoredTable table : tables) {
      for (int i = 0, wanted = share(tx.count(table), total, most); i < wanted; i++) {
        int row = spread(i, tx.rowLimit(table));
        if (tx.exists(table, row)) {
          sample.addLong(tx.idOf(table, row));
        }
      }
    }
    return sample.toLongArray();
  }

  long[] edges(HopSet hopSet) {
    return edges(hopSet, ROWS);
  }

  private static int share(int count, long total, int most) {
    return (int) Math.min(count, Math.ceilDiv((long) most * count, Math.max(1, total)));
  }

  /** Whether a condition is cheap, and has all it needs once one variable is given. */
  boolean canTest(Expr condition, Variable entity) {
    return !condition.hasRandom()
        && !condition.contains(
            part ->
                part instanceof Expr.Subquery
                    || part instanceof Expr.Comprehension
                    || part instanceof Expr.Reduce)
        && condition.reads().stream()
            .allMatch(
                read ->
                    read.equals(entity)
                        || (read.kind() == Variable.Kind.PARAMETER && frame.get(read) != null));
  }

  /** The share of a sample that passes a condition. */
  double passing(Expr condition, Variable entity, long[] sample) {
    Evaluator test = Expressions.compile(condition, new ClosureCompiler());
    int stride = stride(sample.length);
    int passed = 0;
    int tried = 0;
    try (Frame scratch = frame.fork(tx)) {
      for (; tried < sample.length && Math.min(passed, tried - passed) < ENOUGH; tried++) {
        scratch.ids[entity.slot()] = sample[(int) ((long) stride * tried % sample.length)];
        passed += passes(test, scratch) ? 1 : 0;
      }
    }
    return (double) passed / tried;
  }

  /** A step that visits every place once, and whose every few steps are spread over the tables. */
  private static int stride(int places) {
    int stride = spread(0, places);
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(places)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }

  private static boolean passes(Evaluator test, Frame row) {
    try {
      return test.test(row);
    } catch (QueryException | LimitException _) {
      return true;
    }
  }

  /** The chance that two different rows of a sample have the same value of a property. */
  double collisions(String key, long[] sample) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    long[] distinct = Arrays.stream(sample).distinct().toArray();
    long pairs = 0;
    for (long id : distinct) {
      Object value = frame.graph.property(id, key);
      pairs +=
          value == null ? 0 : counts.merge(Comparisons.groupingKey(value), 1, Integer::sum) - 1;
    }
    return pairs == 0 ? 0 : 2.0 * pairs / distinct.length / (distinct.length - 1);
  }

  /**
   * The mean number of one link's edges at the nodes that another's edges touch, or NaN if it
   * cannot be told. Both are followed from those nodes. Hubs make it larger than the mean degree.
   */
  double onwardDegree(HopSet arriving, HopSet onward) {
    long[] edges = edges(arriving, EDGES);
    double sum = 0;
    for (int i = 0; i < edges.length; i++) {
      long edge = edges[i];
      List<Hop> ways =
          arriving.hops().stream().filter(hop -> hop.relation().id == Ids.table(edge)).toList();
      long node = ways.get(i % ways.size()).outward() ? tx.source(edge) : tx.target(edge);
      for (Hop hop : onward.hops()) {
        int degree = hop.from().id == Ids.table(node) ? tx.degree(hop.lists(), Ids.row(node)) : 0;
        sum += hop.takesOneDirection() ? degree / 2.0 : degree;
      }
    }
    return sum / edges.length;
  }

  /** For conditions with no subquery, whose errors nobody sees. */
  private static final class ClosureCompiler implements Compiler {
    private int locals;

    @Override
    public Evaluator expression(Expr expression) {
      return Expressions.compile(expression, this);
    }

    @Override
    public <T> Local<T> local(Function<Frame, T> maker) {
      return new Local<>(locals++, maker);
    }

    @Override
    public Source source() {
      return new Source("");
    }

    @Override
    public Stage steps(List<Step> steps, Set<Variable> outputs, boolean existenceOnly) {
      throw new IllegalArgumentException("A subquery is not sampled.");
    }

    @Override
    public Evaluator once(Expr.Subquery subquery, Supplier<Evaluator> compile) {
      return compile.get();
    }
  }
}
