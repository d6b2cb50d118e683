package org.kithdb.internal.loader.importer;

import java.util.Optional;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

/** The name of a node table, whose ends are empty, or of a relation. Either may not exist yet. */
record TargetTable(String source, String name, String target) {
  static TargetTable nodes(String label) {
    return new TargetTable("", label, "");
  }

  boolean holdsEdges() {
    return !source.isEmpty();
  }

  Optional<? extends Table> in(Schema schema) {
    return holdsEdges() ? schema.findRelation(source, name, target) : schema.findTable(name);
  }

  @Override
  public String toString() {
    return holdsEdges() ? source + "-" + name + "-" + target : name;
  }
}
