package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.Entity;
import org.kithdb.Hit;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.Searcher;
import org.kithdb.internal.index.StoredSearchIndex;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** Runs a transaction's full-text and vector searches. */
public final class IndexSearch {
  private IndexSearch() {}

  /** As {@link org.kithdb.ReadTx#searchText}, perhaps with another analyzer for the query. */
  public static List<Hit> text(
      GraphReader tx, String name, String query, @Nullable String analyzer, int limit) {
    requireLimit(limit);
    StoredSearchIndex index = find(tx, name, FullTextIndex.class);
    return hits(tx, index, seen -> index.searcher().searchText(seen, query, analyzer, limit));
  }

  /** As {@link org.kithdb.ReadTx#searchVectors}, perhaps among some ids of this transaction. */
  public static List<Hit> vectors(
      GraphReader tx, String name, float[] vector, int limit, long @Nullable [] among) {
    requireLimit(limit);
    StoredSearchIndex index = find(tx, name, VectorIndex.class);
    long[] places =
        among == null
            ? null
            : Documents.sortedOnce(
                Arrays.stream(among)
                    .filter(tx::exists)
                    .map(id -> Ids.of(Ids.table(id), Ids.row(id))));
    return hits(tx, index, seen -> index.searcher().searchVectors(seen, vector, limit, places));
  }

  /** Waits until every search index has reached its full speed. No result depends on that. */
  public static void awaitAll(GraphReader tx) {
    long commit = tx.commitNumber();
    for (StoredSearchIndex index : all(tx)) {
      var _ =
          tx.atVersion(
              reader -> {
                index.searcher().await(index.documents(reader, commit));
                return true;
              });
    }
  }

  /** Throws if the transaction has no such index. */
  public static StoredSearchIndex find(
      GraphReader tx, String name, Class<? extends SearchIndex> kind) {
    List<StoredSearchIndex> indexes =
        all(tx).stream().filter(index -> kind.isInstance(index.declaration())).toList();
    for (StoredSearchIndex index : indexes) {
      if (index.declaration().name().equals(name)) {
        return index;
      }
    }
    // Neo4j's clients look for these first words.
    throw new SchemaException(
        "There is no such %s schema index: %s. %s"
            .formatted(
                kind == VectorIndex.class ? "vector" : "fulltext",
                name,
                indexes.isEmpty()
                    ? "Create it first."
                    : "Use one of " + Values.quote(indexes) + "."));
  }

  private static List<StoredSearchIndex> all(GraphReader tx) {
    return tx.schema().catalog().elements(StoredSearchIndex.class, tx.commitNumber());
  }

  private static List<Hit> hits(
      GraphReader tx, StoredSearchIndex index, Function<Documents, List<Searcher.Match>> search) {
    long commit = tx.commitNumber();
    return tx.atVersion(reader -> search.apply(index.documents(reader, commit))).stream()
        .map(match -> new Hit(entityAt(tx, match.place()), match.score()))
        .toList();
  }

  private static Entity entityAt(GraphReader tx, long place) {
    StoredTable table = requireNonNull(tx.findTable(place));
    long id = tx.idOf(table, Ids.row(place));
    return table instanceof StoredNodes ? new NamedNode(tx, id) : new NamedEdge(tx, id);
  }

  private static void requireLimit(int limit) {
    if (limit < 0) {
      throw new IllegalArgumentException(
          "A search cannot give %d results. Ask for 0 or more.".formatted(limit));
    }
  }
}
