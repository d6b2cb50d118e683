package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** The entries of full-text and vector indexes, read and written. */
final class SearchIndexYaml {
  static final String FULL_TEXT = "full-text";
  static final String VECTORS = "vectors";

  private SearchIndexYaml() {}

  static SearchIndex readFullText(Yaml entry) {
    entry.allow("name", "label", "edge", "property", "analyzer");
    String name = entry.get("name").text();
    boolean onEdges = isOnEdges(entry);
    List<String> labels = texts(entry.get(onEdges ? "edge" : "label"));
    List<String> properties = texts(entry.get("property"));
    String analyzer = entry.find("analyzer").map(Yaml::text).orElse(FullTextIndex.DEFAULT_ANALYZER);
    return at(entry, () -> new FullTextIndex(name, onEdges, labels, properties, analyzer));
  }

  static SearchIndex readVector(Yaml entry) {
    entry.allow(
        "name",
        "label",
        "edge",
        "property",
        "dimensions",
        "similarity",
        "connections",
        "beam-width");
    String name = entry.get("name").text();
    boolean onEdges = isOnEdges(entry);
    String label = entry.get(onEdges ? "edge" : "label").text();
    String property = entry.get("property").text();
    int dimensions = count(entry, "dimensions", VectorIndex.ANY_DIMENSIONS);
    VectorIndex.Similarity similarity =
        entry
            .find("similarity")
            .map(it -> it.oneOf(VectorIndex.Similarity.values()))
            .orElse(VectorIndex.Similarity.COSINE);
    int connections = count(entry, "connections", VectorIndex.DEFAULT_CONNECTIONS);
    int beamWidth = count(entry, "beam-width", VectorIndex.DEFAULT_BEAM_WIDTH);
    return at(
        entry,
        () ->
            new VectorIndex(
                name, onEdges, label, property, dimensions, similarity, connections, beamWidth));
  }

  static void write(SearchIndex index, Function<String, ObjectNode> newEntry) {
    String owner = index.onEdges() ? "edge" : "label";
    switch (index) {
      case FullTextIndex it -> {
        ObjectNode entry = newEntry.apply(FULL_TEXT).put("name", it.name());
        it.labels().forEach(entry.putArray(owner)::add);
        it.properties().forEach(entry.putArray("property")::add);
        entry.put("analyzer", it.analyzer());
      }
      case VectorIndex it -> {
        ObjectNode entry = newEntry.apply(VECTORS).put("name", it.name());
        entry.put(owner, it.label()).put("property", it.property());
        if (it.dimensions() != VectorIndex.ANY_DIMENSIONS) {
          entry.put("dimensions", it.dimensions());
        }
        entry.put("similarity", Yaml.word(it.similarity()));
        entry.put("connections", it.connections()).put("beam-width", it.beamWidth());
      }
    }
  }

  private static boolean isOnEdges(Yaml entry) {
    boolean onEdges = entry.find("edge").isPresent();
    if (onEdges && entry.find("label").isPresent()) {
      throw entry.fault("this entry has both \"label\" and \"edge\". Remove one.");
    }
    return onEdges;
  }

  private static List<String> texts(Yaml list) {
    return list.items().stream().map(Yaml::text).toList();
  }

  private static int count(Yaml entry, String key, int usual) {
    return entry.find(key).map(it -> (int) it.number(1, Integer.MAX_VALUE)).orElse(usual);
  }

  private static SearchIndex at(Yaml entry, Supplier<SearchIndex> index) {
    try {
      return index.get();
    } catch (SchemaException refused) {
      throw entry.fault("%s", String.valueOf(refused.getMessage()));
    }
  }
}
