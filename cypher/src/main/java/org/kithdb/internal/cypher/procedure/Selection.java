package org.kithdb.internal.cypher.procedure;

import java.util.Set;
import java.util.function.Predicate;
import org.kithdb.internal.cypher.routine.Config;

/**
 * The part of a graph that a procedure of {@code apoc.meta} is asked about, and how much to read.
 *
 * @param sample the most nodes to read of each label
 * @param maxRels the most edges to read of each type at a node
 */
record Selection(Predicate<String> labels, Predicate<String> types, long sample, long maxRels) {
  static final Selection EVERYTHING =
      new Selection(_ -> true, _ -> true, Contents.ALL, Contents.ALL);

  static final long SAMPLE = 1000;
  private static final long MAX_RELS = 100;

  static Selection of(Config config) {
    return new Selection(
        names(config.names("includeLabels", "labels"), config.names("excludeLabels", "excludes")),
        names(config.names("includeRels", "rels"), config.names("excludeRels", "excludes")),
        limit(config.integer("sample", SAMPLE)),
        limit(config.integer("maxRels", MAX_RELS)));
  }

  static Predicate<String> names(Set<String> included, Set<String> excluded) {
    return name -> (included.isEmpty() || included.contains(name)) && !excluded.contains(name);
  }

  private static long limit(long given) {
    return given < 1 ? Contents.ALL : given;
  }

  /** The most edges to read of one table. */
  long edges() {
    return sample > Contents.ALL / maxRels ? Contents.ALL : sample * maxRels;
  }
}
