package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.kithdb.WriteTx;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.graph.GraphReader;

/**
 * What a plan takes for granted beyond its layout. It is right only while the names that it
 * resolved mean the same, and good only while what it counted is about as large.
 *
 * <p>One thread fills it while planning, and then any may check it.
 */
public final class Assumptions {
  private static final int SLACK = 16;
  private static final long NO_COMMIT = -1;

  private record Meaning(Function<SchemaView, Object> resolver, Object value) {}

  private record Size(ToLongFunction<GraphReader> counter, long value) {}

  private final List<Meaning> meanings = new ArrayList<>();
  private final List<Size> sizes = new ArrayList<>();
  private final List<Predicate<GraphReader>> facts = new ArrayList<>();

  /** The last names in which the meanings were found to hold. Threads race on it harmlessly. */
  private Object verified;

  /** The last commit in which the sizes were found to suit. */
  private volatile long countedAt = NO_COMMIT;

  Assumptions(Graph graph) {
    verified = graph.names();
  }

  /** Resolves a name, and relies on the answer. */
  <T> T resolve(Function<SchemaView, T> resolver, Graph graph) {
    T value = resolver.apply(graph.schema);
    meanings.add(new Meaning(resolver::apply, value));
    return value;
  }

  /** Counts something, and relies on the answer to within a factor of two. */
  long count(ToLongFunction<GraphReader> counter, Graph graph) {
    long value = counter.applyAsLong(graph.tx);
    sizes.add(new Size(counter, value));
    return value;
  }

  /** Tells whether a property's cells hold all its values, and relies on it if so. */
  boolean isPacked(StoredProperty property, Graph graph) {
    return check(tx -> tx.isPacked(property), graph);
  }

  /** Tells whether something is so, and relies on it if it is. */
  boolean check(Predicate<GraphReader> fact, Graph graph) {
    return fact.test(graph.tx) && facts.add(fact);
  }

  /** Whether the plan gives the right rows. This is cheap unless the names have changed. */
  @SuppressWarnings("ReferenceEquality")
  public boolean areTrue(Graph graph) {
    if (verified != graph.names()) {
      for (Meaning meaning : meanings) {
        if (!meaning.resolver().apply(graph.schema).equals(meaning.value())) {
          return false;
        }
      }
      verified = graph.names();
    }
    for (int i = 0; i < facts.size(); i++) {
      if (!facts.get(i).test(graph.tx)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the plan is right, and nothing that it counted has doubled or halved. */
  public boolean suit(Graph graph) {
    if (!areTrue(graph)) {
      return false;
    }
    // Nothing has a new size until the next commit, except to the writer.
    long snapshot = graph.tx instanceof WriteTx ? NO_COMMIT : graph.commit;
    if (snapshot != NO_COMMIT && snapshot == countedAt) {
      return true;
    }
    for (Size size : sizes) {
      long now = size.counter().applyAsLong(graph.tx);
      if (now > 2 * size.value() + SLACK || size.value() > 2 * now + SLACK) {
        return false;
      }
    }
    countedAt = snapshot;
    return true;
  }
}
