package org.kithdb.internal.cypher.search;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Hit;
import org.kithdb.WriteTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Callable.Field;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.update.IndexOptions;
import org.kithdb.internal.cypher.update.SchemaCommands;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.internal.index.SearchIndexes;
import org.kithdb.internal.value.Values;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** The procedures of {@code db.index} and {@code db.create}. */
public final class SearchProcedures {
  private static final Field INDEX = required("indexName", ValueType.STRING);
  private static final Field NODE = required("node", ValueType.NODE);
  private static final Field EDGE = required("relationship", ValueType.EDGE);
  private static final Field SCORE = required("score", ValueType.FLOAT);

  private SearchProcedures() {}

  public static List<Callable> all() {
    return List.of(
        queryText("db.index.fulltext.queryNodes", NODE),
        queryText("db.index.fulltext.queryRelationships", EDGE),
        new SearchProcedure(
            "db.index.fulltext.listAvailableAnalyzers",
            List.of(),
            List.of(
                required("analyzer", ValueType.STRING),
                required("description", ValueType.STRING),
                required("stopwords", ValueType.LIST)),
            false,
            (_, _) -> analyzers()),
        new SearchProcedure(
            "db.index.fulltext.awaitEventuallyConsistentIndexRefresh",
            List.of(),
            List.of(),
            false,
            (tx, _) -> await(tx)),
        queryVectors("db.index.vector.queryNodes", NODE),
        queryVectors("db.index.vector.queryRelationships", EDGE),
        new SearchProcedure(
            "db.index.vector.createNodeIndex",
            List.of(
                INDEX,
                required("label", ValueType.STRING),
                required("propertyKey", ValueType.STRING),
                required("vectorDimension", ValueType.INTEGER),
                required("vectorSimilarityFunction", ValueType.STRING)),
            List.of(),
            true,
            SearchProcedures::createIndex),
        setVector("db.create.setNodeVectorProperty", NODE),
        setVector("db.create.setRelationshipVectorProperty", EDGE));
  }

  private static Callable queryText(String name, Field entity) {
    return new SearchProcedure(
        name,
        List.of(
            INDEX,
            required("queryString", ValueType.STRING),
            new Field("options", ValueType.MAP, true)),
        List.of(entity, SCORE),
        false,
        (tx, arguments) -> {
          String index = indexName(tx, arguments, FullTextIndex.class, entity);
          Map<?, ?> options = arguments.get(2) instanceof Map<?, ?> map ? map : Map.of();
          int skip = count("skip", options.get("skip"), 0, 0);
          long limit = count("limit", options.get("limit"), 0, Integer.MAX_VALUE);
          String analyzer =
              options.get("analyzer") == null ? null : String.valueOf(options.get("analyzer"));
          List<Hit> hits =
              IndexSearch.text(
                  tx,
                  index,
                  string(arguments, 1),
                  analyzer,
                  Math.clamp(skip + limit, 0, Integer.MAX_VALUE));
          return rows(hits.subList(Math.min(skip, hits.size()), hits.size()));
        });
  }

  private static Callable queryVectors(String name, Field entity) {
    Field limit = required("numberOfNearestNeighbours", ValueType.INTEGER);
    return new SearchProcedure(
        name,
        List.of(
            INDEX,
            limit,
            required("query", ValueType.ANY),
            new Field("among", ValueType.LIST, true)),
        List.of(entity, SCORE),
        false,
        (tx, arguments) ->
            rows(
                IndexSearch.vectors(
                    tx,
                    indexName(tx, arguments, VectorIndex.class, entity),
                    vector(arguments.get(2)),
                    count(limit.name(), arguments.get(1), 1, 1),
                    arguments.get(3) instanceof List<?> among ? ids(tx, among) : null)));
  }

  private static Callable setVector(String name, Field entity) {
    return new SearchProcedure(
        name,
        List.of(entity, required("key", ValueType.STRING), required("vector", ValueType.ANY)),
        List.of(),
        true,
        (tx, arguments) -> {
          long id = idOf(tx, arguments.getFirst());
          if (id == Ids.NULL) {
            throw new IllegalArgumentException("The %s has been deleted.".formatted(entity.name()));
          }
          GraphWriter.of((WriteTx) tx)
              .setProperty(id, string(arguments, 1), vector(arguments.get(2)));
          return List.of();
        });
  }

  private static List<List<@Nullable Object>> createIndex(
      GraphReader tx, List<@Nullable Object> arguments) {
    var command =
        new SchemaCommand.CreateSearchIndex(
            false, false, List.of(string(arguments, 1)), List.of(string(arguments, 2)), false);
    Map<String, Object> config =
        Map.of(
            IndexOptions.DIMENSIONS,
            requireNonNull(arguments.get(3)),
            IndexOptions.SIMILARITY,
            string(arguments, 4));
    SchemaCommands.run(command, string(arguments, 0), Map.of("indexConfig", config), (WriteTx) tx);
    return List.of();
  }

  private static List<List<@Nullable Object>> analyzers() {
    return SearchIndexes.provider().analyzers().stream()
        .map(it -> row(it.name(), it.description(), it.stopWords()))
        .toList();
  }

  private static List<List<@Nullable Object>> await(GraphReader tx) {
    IndexSearch.awaitAll(tx);
    return List.of();
  }

  /** The first argument, which must name an index on the kind of entity that is yielded. */
  private static String indexName(
      GraphReader tx,
      List<@Nullable Object> arguments,
      Class<? extends SearchIndex> kind,
      Field entity) {
    SearchIndex index = IndexSearch.find(tx, string(arguments, 0), kind).declaration();
    if (index.onEdges() != entity.equals(EDGE)) {
      throw new IllegalArgumentException(
          "The index %s is on %s. Search it with %s."
              .formatted(
                  index.name(),
                  index.onEdges() ? "relationships" : "nodes",
                  index.onEdges() ? "queryRelationships" : "queryNodes"));
    }
    return index.name();
  }

  private static String string(List<@Nullable Object> arguments, int position) {
    return (String) requireNonNull(arguments.get(position));
  }

  private static int count(String name, @Nullable Object value, int least, int usual) {
    return switch (value) {
      case null -> usual;
      case Long number when number >= least -> Math.clamp(number, least, Integer.MAX_VALUE);
      default ->
          throw new IllegalArgumentException(
              "%s must be an integer of at least %d, and is %s."
                  .formatted(name, least, Values.quote(value)));
    };
  }

  private static float[] vector(@Nullable Object value) {
    List<?> list = Values.asList(value);
    if (list == null || list.isEmpty()) {
      throw new IllegalArgumentException(
          "A vector must be a list of one or more numbers, and not %s."
              .formatted(Values.quote(value)));
    }
    float[] vector = new float[list.size()];
    for (int i = 0; i < vector.length; i++) {
      if (!(list.get(i) instanceof Number number && Float.isFinite(number.floatValue()))) {
        throw new IllegalArgumentException(
            "A vector must hold finite numbers that fit a float of 4 bytes, and this one has %s at index %d."
                .formatted(Values.quote(list.get(i)), i));
      }
      vector[i] = number.floatValue();
    }
    return vector;
  }

  private static long[] ids(GraphReader tx, List<?> entities) {
    return entities.stream().mapToLong(entity -> idOf(tx, entity)).toArray();
  }

  private static long idOf(GraphReader tx, @Nullable Object entity) {
    return switch (entity) {
      case null -> Ids.NULL;
      case NodeValue node -> tx.resolve(node.id());
      case EdgeValue edge -> tx.resolve(edge.id());
      default ->
          throw new IllegalArgumentException(
              "among must hold nodes or relationships, and not %s."
                  .formatted(Values.quote(entity)));
    };
  }

  private static List<List<@Nullable Object>> rows(List<Hit> hits) {
    return hits.stream().map(hit -> row(hit.entity(), hit.score())).toList();
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  private static Field required(String name, ValueType type) {
    return new Field(name, type, false);
  }
}
