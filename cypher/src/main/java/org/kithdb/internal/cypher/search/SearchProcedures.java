package org.kithdb.internal.cypher.search;

import static org.kithdb.internal.cypher.routine.FrameProcedure.reading;
import static org.kithdb.internal.cypher.routine.FrameProcedure.row;
import static org.kithdb.internal.cypher.routine.FrameProcedure.writing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Hit;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.FrameProcedure.Body;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.update.IndexOptions;
import org.kithdb.internal.cypher.update.SchemaCommands;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.query.QueryException;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** The procedures of {@code db.index} and {@code db.create}. */
public final class SearchProcedures {
  private static final String TEXT = "(indexName STRING, queryString STRING, options? MAP)";
  private static final String VECTOR =
      "(indexName STRING, numberOfNearestNeighbours INTEGER, query ANY, among? LIST)";
  private static final String NODES = " (node NODE, score FLOAT)";
  private static final String EDGES = " (relationship EDGE, score FLOAT)";
  private static final long HIT_BYTES = 128;

  private SearchProcedures() {}

  public static List<Callable> all() {
    return List.of(
        reading("db.index.fulltext.queryNodes" + TEXT + NODES, guarded(it -> queryText(it, false))),
        reading(
            "db.index.fulltext.queryRelationships" + TEXT + EDGES,
            guarded(it -> queryText(it, true))),
        reading(
            "db.index.fulltext.listAvailableAnalyzers() (analyzer STRING, description STRING, stopwords LIST)",
            guarded(_ -> analyzers())),
        reading(
            "db.index.fulltext.awaitEventuallyConsistentIndexRefresh() ()",
            guarded(SearchProcedures::await)),
        reading(
            "db.index.vector.queryNodes" + VECTOR + NODES, guarded(it -> queryVectors(it, false))),
        reading(
            "db.index.vector.queryRelationships" + VECTOR + EDGES,
            guarded(it -> queryVectors(it, true))),
        writing(
            "db.index.vector.createNodeIndex(indexName STRING, label STRING, propertyKey STRING,"
                + " vectorDimension INTEGER, vectorSimilarityFunction STRING) ()",
            guarded(SearchProcedures::createIndex)),
        writing(
            "db.create.setNodeVectorProperty(node NODE, key STRING, vector ANY) ()",
            guarded(it -> setVector(it, ValueType.NODE))),
        writing(
            "db.create.setRelationshipVectorProperty(relationship EDGE, key STRING, vector ANY) ()",
            guarded(it -> setVector(it, ValueType.EDGE))));
  }

  /** Gives the engine's refusals Neo4j's status. */
  private static Body guarded(Body body) {
    return call -> {
      try {
        return body.apply(call);
      } catch (IllegalArgumentException | SchemaException refused) {
        // Clients know a bad search text by the name of Lucene's exception.
        Throwable cause = refused.getCause();
        throw new QueryException(
            QueryException.Kind.ARGUMENT,
            "ProcedureCallFailed",
            refused.getMessage() + (cause == null ? "" : " (" + cause.getClass().getName() + ")"));
      }
    };
  }

  private static List<List<@Nullable Object>> queryText(Invocation call, boolean onEdges) {
    SearchIndex index = index(call, FullTextIndex.class, onEdges);
    Config options = call.config(2);
    int skip = count("skip", options.integer("skip", 0), 0);
    long limit = count("limit", options.integer("limit", Integer.MAX_VALUE), 0);
    String analyzer = options.string("analyzer", ((FullTextIndex) index).analyzer());
    List<Hit> hits =
        IndexSearch.text(
            call.graph.tx,
            index.name(),
            call.string(1),
            analyzer,
            Math.clamp(skip + limit, 0, Integer.MAX_VALUE));
    return rows(call, hits.subList(Math.min(skip, hits.size()), hits.size()), onEdges);
  }

  private static List<List<@Nullable Object>> queryVectors(Invocation call, boolean onEdges) {
    String index = index(call, VectorIndex.class, onEdges).name();
    int limit = count("numberOfNearestNeighbours", call.integer(1), 1);
    long[] among =
        call.isNull(3)
            ? null
            : call.items(3, onEdges ? ValueType.EDGE : ValueType.NODE)
                .mapToLong(Values::idOf)
                .toArray();
    return rows(
        call, IndexSearch.vectors(call.graph.tx, index, vector(call, 2), limit, among), onEdges);
  }

  private static List<List<@Nullable Object>> setVector(Invocation call, ValueType owner) {
    long id = Values.idOf(call.as(owner, call.get(0), "its first argument"));
    call.graph.requireLive(id);
    call.graph.writer().setProperty(id, call.string(1), vector(call, 2));
    call.graph.wrote();
    return List.of();
  }

  private static List<List<@Nullable Object>> createIndex(Invocation call) {
    var command =
        new SchemaCommand.CreateSearchIndex(
            false, false, List.of(call.string(1)), List.of(call.string(2)), false);
    Map<String, Object> config =
        Map.of(IndexOptions.DIMENSIONS, call.integer(3), IndexOptions.SIMILARITY, call.string(4));
    SchemaCommands.run(command, call.string(0), Map.of("indexConfig", config), call.graph.writer());
    call.graph.wrote();
    return List.of();
  }

  private static List<List<@Nullable Object>> analyzers() {
    return SearchIndexes.provider().analyzers().stream()
        .map(it -> row(it.name(), it.description(), it.stopWords()))
        .toList();
  }

  private static List<List<@Nullable Object>> await(Invocation call) {
    IndexSearch.awaitAll(call.graph.tx);
    return List.of();
  }

  /** The index that the first argument names. */
  private static SearchIndex index(
      Invocation call, Class<? extends SearchIndex> kind, boolean onEdges) {
    SearchIndex index = IndexSearch.find(call.graph.tx, call.string(0), kind).declaration();
    if (index.onEdges() != onEdges) {
      throw new IllegalArgumentException(
          "The index %s is on %s. Search it with %s."
              .formatted(
                  index.name(),
                  onEdges ? "nodes" : "relationships",
                  onEdges ? "queryNodes" : "queryRelationships"));
    }
    return index;
  }

  private static int count(String name, long number, int least) {
    if (number < least) {
      throw new IllegalArgumentException(
          "%s must be at least %d, and is %d.".formatted(name, least, number));
    }
    return Math.clamp(number, least, Integer.MAX_VALUE);
  }

  private static float[] vector(Invocation call, int position) {
    List<?> list = (List<?>) call.as(ValueType.LIST, call.get(position), "its vector");
    if (list.isEmpty()) {
      throw new IllegalArgumentException("A vector must be a list of one or more numbers.");
    }
    float[] vector = new float[list.size()];
    for (int i = 0; i < vector.length; i++) {
      if (!(list.get(i) instanceof Number number && Float.isFinite(number.floatValue()))) {
        throw new IllegalArgumentException(
            "A vector must hold finite numbers that fit a float of 4 bytes, and this one has %s at index %d."
                .formatted(Errors.describe(list.get(i)), i));
      }
      vector[i] = number.floatValue();
    }
    return vector;
  }

  private static List<List<@Nullable Object>> rows(
      Invocation call, List<Hit> hits, boolean onEdges) {
    call.budget.hold(HIT_BYTES * hits.size());
    List<List<@Nullable Object>> rows = new ArrayList<>(hits.size());
    for (Hit hit : hits) {
      long id = call.graph.tx.resolve(hit.entity().id());
      rows.add(row(onEdges ? new EdgeRef(id) : new NodeRef(id), hit.score()));
    }
    return rows;
  }
}
