package org.kithdb.internal.loader.importer;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Type;

/** The types that were chosen for columns. Each must be used, so that a misspelt one is noticed. */
final class TypeOverrides {
  private final Map<String, Type> types;
  private final ColumnOption option;

  TypeOverrides(Map<String, Type> types) {
    this.types = types;
    option = new ColumnOption("--type", "property", types.keySet());
  }

  @Nullable Type of(String table, String property, String column) {
    String choice =
        option.find(List.of(column, property, table + "." + column, table + "." + property));
    return choice == null ? null : types.get(choice);
  }

  void requireUsed() {
    option.requireUsed();
  }
}
