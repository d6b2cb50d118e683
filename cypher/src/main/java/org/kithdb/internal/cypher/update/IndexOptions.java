package org.kithdb.internal.cypher.update;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.value.Values;
import org.kithdb.query.QueryException;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** The {@code indexConfig} of a full-text or a vector index, read from OPTIONS and shown again. */
public final class IndexOptions {
  public static final String DIMENSIONS = "vector.dimensions";
  public static final String SIMILARITY = "vector.similarity_function";
  private static final String CONNECTIONS = "vector.hnsw.m";
  private static final String BEAM_WIDTH = "vector.hnsw.ef_construction";
  private static final String ANALYZER = "fulltext.analyzer";

  // These two allow an index to be less exact. Kith takes them, and needs neither.
  private static final String QUANTIZATION = "vector.quantization.enabled";
  private static final String EVENTUALLY_CONSISTENT = "fulltext.eventually_consistent";

  private final Map<String, Object> config;

  private IndexOptions(Map<String, Object> config) {
    this.config = config;
  }

  static SearchIndex declaration(
      SchemaCommand.CreateSearchIndex command, String name, @Nullable Object options) {
    Object config = members(options, "OPTIONS", "indexConfig", "indexProvider").get("indexConfig");
    return command.fullText()
        ? new IndexOptions(members(config, "indexConfig", ANALYZER, EVENTUALLY_CONSISTENT))
            .fullText(command, name)
        : new IndexOptions(
                members(
                    config,
                    "indexConfig",
                    DIMENSIONS,
                    SIMILARITY,
                    CONNECTIONS,
                    BEAM_WIDTH,
                    QUANTIZATION))
            .vector(command, name);
  }

  /** The settings in force, by name. */
  public static SortedMap<String, Object> configOf(SearchIndex index) {
    var config = new TreeMap<String, Object>();
    switch (index) {
      case FullTextIndex it -> {
        config.put(ANALYZER, it.analyzer());
        config.put(EVENTUALLY_CONSISTENT, false);
      }
      case VectorIndex it -> {
        if (it.dimensions() != VectorIndex.ANY_DIMENSIONS) {
          config.put(DIMENSIONS, (long) it.dimensions());
        }
        config.put(SIMILARITY, it.similarity().name());
        config.put(CONNECTIONS, (long) it.connections());
        config.put(BEAM_WIDTH, (long) it.beamWidth());
        config.put(QUANTIZATION, false);
      }
    }
    return config;
  }

  private SearchIndex fullText(SchemaCommand.CreateSearchIndex command, String name) {
    requireFlag(EVENTUALLY_CONSISTENT);
    return new FullTextIndex(
        name,
        command.onEdges(),
        command.labels(),
        command.properties(),
        text(ANALYZER, FullTextIndex.DEFAULT_ANALYZER));
  }

  private SearchIndex vector(SchemaCommand.CreateSearchIndex command, String name) {
    requireFlag(QUANTIZATION);
    return new VectorIndex(
        name,
        command.onEdges(),
        command.labels().getFirst(),
        command.properties().getFirst(),
        count(DIMENSIONS, VectorIndex.ANY_DIMENSIONS),
        switch (text(SIMILARITY, "cosine").toLowerCase(Locale.ROOT)) {
          case "cosine" -> VectorIndex.Similarity.COSINE;
          case "euclidean" -> VectorIndex.Similarity.EUCLIDEAN;
          default -> throw mustBe(SIMILARITY, "'cosine' or 'euclidean'");
        },
        count(CONNECTIONS, VectorIndex.DEFAULT_CONNECTIONS),
        count(BEAM_WIDTH, VectorIndex.DEFAULT_BEAM_WIDTH));
  }

  private String text(String key, String usual) {
    if (config.getOrDefault(key, usual) instanceof String text) {
      return text;
    }
    throw mustBe(key, "a string");
  }

  private int count(String key, int usual) {
    return switch (config.get(key)) {
      case null -> usual;
      case Long number when number > 0 && number <= Integer.MAX_VALUE -> number.intValue();
      default -> throw mustBe(key, "a small positive integer");
    };
  }

  private void requireFlag(String key) {
    if (!(config.getOrDefault(key, false) instanceof Boolean)) {
      throw mustBe(key, "true or false");
    }
  }

  private QueryException mustBe(String key, String expected) {
    return invalid(
        "The setting `%s` must be %s, and is %s."
            .formatted(key, expected, Values.quote(config.get(key))));
  }

  /** A map's values that are not null. Its keys may be in any case. */
  private static Map<String, Object> members(@Nullable Object value, String place, String... keys) {
    var members = new HashMap<String, Object>();
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (written, member) -> {
            String key =
                Stream.of(keys)
                    .filter(String.valueOf(written)::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            invalid(
                                "%s of this index has no setting %s. Use one of %s."
                                    .formatted(
                                        place, Values.quote(written), String.join(", ", keys))));
            if (member != null) {
              members.put(key, member);
            }
          });
    } else if (value != null) {
      throw invalid("%s must be a map, and is %s.".formatted(place, Values.quote(value)));
    }
    return members;
  }

  private static QueryException invalid(String message) {
    return new QueryException(QueryException.Kind.ARGUMENT, "InvalidArgumentValue", message);
  }
}
