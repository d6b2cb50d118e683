package org.kithdb.internal.binding;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name a mistyped one was meant to be. */
public final class Suggestion {
  private static final int MOST_EDITS = 2;
  private static final int LONGEST_NAME = 200;

  private Suggestion() {}

  /** A sentence to append to a message, with its leading space; empty if no name is near. */
  public static String of(String typed, Collection<String> names) {
    if (typed.length() > LONGEST_NAME) {
      return "";
    }
    return names.stream()
        .filter(name -> edits(typed, name) <= mostEdits(typed) || abbreviates(typed, name))
        .min(comparingInt(name -> edits(typed, name)))
        .map(" Did you mean %s?"::formatted)
        .orElse("");
  }

  /** Fewer for a short name, which is within two edits of every other short name. */
  private static int mostEdits(String typed) {
    return Math.min(MOST_EDITS, typed.length() / 2);
  }

  private static boolean abbreviates(String typed, String name) {
    return typed.length() > MOST_EDITS && name.regionMatches(true, 0, typed, 0, typed.length());
  }

  private static int edits(String typed, String name) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
  }
}
