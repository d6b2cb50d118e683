package org.kithdb.internal.loader.importer;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.schema.Type;

/** The types that were chosen for columns. Each must be used, so that a misspelt one is noticed. */
final class TypeOverrides {
  private final Map<String, Type> types;
  private final Set<String> used = new HashSet<>();

  TypeOverrides(Map<String, Type> types) {
    this.types = types;
  }

  @Nullable Type of(String table, String property, String column) {
    Type chosen = null;
    // From the general to the particular, which wins.
    for (String name : List.of(column, property, table + "." + column, table + "." + property)) {
      for (Map.Entry<String, Type> entry : types.entrySet()) {
        if (Heading.loose(entry.getKey()).equals(Heading.loose(name))) {
          used.add(entry.getKey());
          chosen = entry.getValue();
        }
      }
    }
    return chosen;
  }

  void requireUsed() {
    for (String name : types.keySet()) {
      if (!used.contains(name)) {
        throw new KithException(
            "--type names %s, and no file has such a property. Write LABEL.COLUMN or TYPE.COLUMN."
                .formatted(name));
      }
    }
  }
}
