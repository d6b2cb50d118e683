package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that an import renames or leaves out. Each must be found, so that a typo is noticed.
 */
public final class ColumnChoices {
  private final Map<String, String> renamed;
  private final ColumnOption rename;
  private final ColumnOption ignore;

  /** A column is given as {@code Label.column}, {@code TYPE.column} or {@code column}. */
  public ColumnChoices(Map<String, String> renamed, Set<String> ignored) {
    this.renamed = renamed;
    rename = new ColumnOption("--rename", "column", renamed.keySet());
    ignore = new ColumnOption("--ignore", "column", ignored);
  }

  /** What a column of an input is taken for. One with no name goes by its number, from 1. */
  Heading apply(@Nullable String input, int column, Heading written) {
    String name = written.text().isBlank() ? String.valueOf(column + 1) : written.name();
    List<String> names = input == null ? List.of(name) : List.of(name, input + "." + name);
    if (ignore.find(names) != null) {
      return written.ignored();
    }
    String choice = rename.find(names);
    return choice == null ? written : written.renamed(requireNonNull(renamed.get(choice)));
  }

  void requireUsed() {
    rename.requireUsed();
    ignore.requireUsed();
  }
}
