package org.kithdb.schema;

import java.util.List;

/**
 * An index that ranks nodes or edges by how well they match a text or a vector. Declaring or
 * searching one needs the {@code kith-search} module. It shares its names with the {@link Rule}s,
 * and a {@link Drop} ends it.
 */
public sealed interface SearchIndex extends Declaration permits FullTextIndex, VectorIndex {
  /** What a search and a {@link Drop} know it by. */
  String name();

  /** Whether it is on edges, and not on nodes. */
  boolean onEdges();

  /** It covers the nodes that bear any of these labels, or the edges of any of these types. */
  List<String> labels();

  /** The properties that it reads. */
  List<String> properties();
}
