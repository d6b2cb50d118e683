package org.kithdb.schema;

import java.util.List;
import java.util.Set;
import org.kithdb.error.SchemaException;

/**
 * Declares an index of the words in some properties, for {@link org.kithdb.ReadTx#searchText}. It
 * reads strings, and the strings in lists.
 *
 * @param name what a search and a {@link Drop} know it by
 * @param onEdges whether it is on edges, and not on nodes
 * @param labels from 1 to 256 different labels or types
 * @param properties from 1 to 256 different names
 * @param analyzer the name of the rules that split a text into words, such as {@code english}
 */
public record FullTextIndex(
    String name, boolean onEdges, List<String> labels, List<String> properties, String analyzer)
    implements SearchIndex {
  /** Splits at Unicode's word boundaries, ignores case, and keeps every word. */
  public static final String DEFAULT_ANALYZER = "standard-no-stop-words";

  private static final int MOST_NAMES = 256;

  /** Copies the lists, and checks them. */
  public FullTextIndex {
    labels = distinct(labels, onEdges ? "types" : "labels");
    properties = distinct(properties, "properties");
  }

  /** Covers some properties of the nodes that bear a label. */
  public static FullTextIndex nodes(String name, String label, String... properties) {
    return new FullTextIndex(name, false, List.of(label), List.of(properties), DEFAULT_ANALYZER);
  }

  /** Covers some properties of the edges of a type. */
  public static FullTextIndex edges(String name, String type, String... properties) {
    return new FullTextIndex(name, true, List.of(type), List.of(properties), DEFAULT_ANALYZER);
  }

  /** Chooses another analyzer. */
  public FullTextIndex withAnalyzer(String analyzer) {
    return new FullTextIndex(name, onEdges, labels, properties, analyzer);
  }

  private static List<String> distinct(List<String> names, String kind) {
    if (names.isEmpty() || names.size() > MOST_NAMES || Set.copyOf(names).size() < names.size()) {
      throw new SchemaException(
          "A full-text index needs from 1 to %d different %s, and was given %s."
              .formatted(MOST_NAMES, kind, names));
    }
    return List.copyOf(names);
  }
}
