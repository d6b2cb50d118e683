package org.kithdb.internal.loader.importer;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;

/** The columns that one option names. Each must be found, so that a misspelt one is noticed. */
final class ColumnOption {
  private final String option;
  private final String noun;
  private final Set<String> choices;
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  /** {@code noun} is what a message calls the thing that a choice names. */
  ColumnOption(String option, String noun, Set<String> choices) {
    this.option = option;
    this.noun = noun;
    this.choices = choices;
  }

  /**
   * The choice that names a column. Its names go from the general to the particular, which wins.
   */
  @Nullable String find(List<String> names) {
    String found = null;
    for (String name : names) {
      for (String choice : choices) {
        if (Heading.loose(choice).equals(Heading.loose(name))) {
          used.add(choice);
          found = choice;
        }
      }
    }
    return found;
  }

  void requireUsed() {
    for (String choice : choices) {
      if (!used.contains(choice)) {
        throw new KithException(
            "%s names %s, and no file has such a %s. Write LABEL.COLUMN or TYPE.COLUMN."
                .formatted(option, choice, noun));
      }
    }
  }
}
