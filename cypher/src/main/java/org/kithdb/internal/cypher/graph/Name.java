package org.kithdb.internal.cypher.graph;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;

/**
 * A key or a label in a compiled statement. It looks up what it means in a table when a row of that
 * table first asks, and forgets it once the names have changed.
 *
 * <p>Threads race on this harmlessly: each checks that what it reads is for the names it sees.
 */
public final class Name<T> {
  private static final Object ABSENT = new Object();

  @FunctionalInterface
  private interface Resolver<T> {
    @Nullable T resolve(StoredTable table, long commit);
  }

  private static final class Meanings {
    final Object names;
    final @Nullable Object[] byTable;

    Meanings(Object names, int tables) {
      this.names = names;
      byTable = new Object[tables];
    }
  }

  private final Resolver<T> resolver;
  private Meanings latest = new Meanings(ABSENT, 0);

  private Name(Resolver<T> resolver) {
    this.resolver = resolver;
  }

  public static Name<StoredProperty> key(String key) {
    return new Name<>((table, commit) -> table.findProperty(key, commit));
  }

  /** Only for the ids of nodes. */
  public static Name<LabelPredicate> label(String label) {
    return new Name<>((table, commit) -> ((StoredNodes) table).labelPredicate(label, commit));
  }

  /** What it means in the table that an id points into, or null if nothing. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  public @Nullable T in(long id, Graph graph) {
    Meanings known = latest;
    Object meaning = known.names == graph.names() ? known.byTable[Ids.table(id)] : null;
    if (meaning == null) {
      meaning = resolve(id, graph);
    }
    return meaning == ABSENT ? null : (T) meaning;
  }

  @SuppressWarnings("ReferenceEquality")
  private Object resolve(long id, Graph graph) {
    Meanings known = latest;
    if (known.names != graph.names()) {
      known = new Meanings(graph.names(), graph.layout().idLimit());
      latest = known;
    }
    Object meaning =
        Objects.requireNonNullElse(
            resolver.resolve(graph.layout().table(id), graph.commit), ABSENT);
    known.byTable[Ids.table(id)] = meaning;
    return meaning;
  }
}
