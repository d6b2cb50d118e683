package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/**
 * The columns that an import renames or leaves out. Each must be found, so that a typo is noticed.
 */
public final class ColumnChoices {
  private final Map<String, String> renamed;
  private final Set<String> ignored;
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  /** A column is given as {@code Label.column}, {@code TYPE.column} or {@code column}. */
  public ColumnChoices(Map<String, String> renamed, Set<String> ignored) {
    this.renamed = renamed;
    this.ignored = ignored;
  }

  /** What a column of an input is taken for. One with no name goes by its number, from 1. */
  Heading apply(@Nullable String input, int column, Heading written) {
    String name = written.text().isBlank() ? String.valueOf(column + 1) : written.name();
    if (find(ignored, input, name) != null) {
      return written.ignored();
    }
    String choice = find(renamed.keySet(), input, name);
    return choice == null ? written : written.renamed(requireNonNull(renamed.get(choice)));
  }

  void requireUsed() {
    requireUsed("--rename", renamed.keySet());
    requireUsed("--ignore", ignored);
  }

  private void requireUsed(String option, Set<String> choices) {
    for (String choice : choices) {
      if (!used.contains(choice)) {
        throw new KithException(
            "%s names %s, and no file has such a column. Write LABEL.COLUMN or TYPE.COLUMN."
                .formatted(option, choice));
      }
    }
  }

  private @Nullable String find(Set<String> choices, @Nullable String input, String column) {
    String found = null;
    // From the general to the particular, which wins.
    for (String name : input == null ? List.of(column) : List.of(column, input + "." + column)) {
      for (String choice : choices) {
        if (Heading.loose(choice).equals(Heading.loose(name))) {
          used.add(choice);
          found = choice;
        }
      }
    }
    return found;
  }
}
