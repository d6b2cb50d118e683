package org.kithdb.schema;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;

/**
 * What a {@link Typed} constraint lets a property hold, in Cypher's words: {@code BOOLEAN}, {@code
 * STRING}, {@code INTEGER}, {@code FLOAT}, {@code DATE}, {@code LOCAL TIME}, {@code ZONED TIME},
 * {@code LOCAL DATETIME}, {@code ZONED DATETIME}, {@code DURATION}, {@code POINT}, a list such as
 * {@code LIST<STRING NOT NULL>}, or several of these with {@code |} between them.
 */
public final class PropertyType {
  private static final int LONGEST_QUOTE = 80;
  private static final List<String> SCALARS =
      List.of(
          "BOOLEAN",
          "STRING",
          "INTEGER",
          "FLOAT",
          "DATE",
          "LOCAL TIME",
          "ZONED TIME",
          "LOCAL DATETIME",
          "ZONED DATETIME",
          "DURATION",
          "POINT");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "BOOL", "BOOLEAN",
          "VARCHAR", "STRING",
          "INT", "INTEGER",
          "SIGNED INTEGER", "INTEGER",
          "TIME WITHOUT TIME ZONE", "LOCAL TIME",
          "TIME WITH TIME ZONE", "ZONED TIME",
          "TIMESTAMP WITHOUT TIME ZONE", "LOCAL DATETIME",
          "TIMESTAMP WITH TIME ZONE", "ZONED DATETIME");
  private static final Pattern LIST =
      Pattern.compile("(?:LIST|ARRAY) ?< ?(.+?)(?: NOT NULL| ?!) ?>");

  private final Set<String> scalars = new HashSet<>();
  private final Set<String> lists = new HashSet<>();

  private PropertyType() {}

  /**
   * Reads a type, in any case.
   *
   * @throws SchemaException if the text is none
   */
  public static PropertyType parse(String text) {
    var type = new PropertyType();
    for (String part : text.toUpperCase(Locale.ROOT).replaceAll("\\s+", " ").split("\\|", -1)) {
      Matcher list = LIST.matcher(part.strip());
      String word = list.matches() ? list.group(1) : part.strip();
      String scalar = SYNONYMS.getOrDefault(word, word);
      if (!SCALARS.contains(scalar)) {
        throw new SchemaException(
            "\"%s\" is no type of a property. Use %s, or a list such as LIST<STRING NOT NULL>."
                .formatted(
                    word.substring(0, Math.min(word.length(), LONGEST_QUOTE)),
                    String.join(", ", SCALARS)));
      }
      (list.matches() ? type.lists : type.scalars).add(scalar);
    }
    return type;
  }

  /** Whether it allows the single values of a type, such as {@code "INTEGER"}. */
  public boolean allows(String scalar) {
    return scalars.contains(scalar);
  }

  /** The types of which it allows lists. */
  public Set<String> listTypes() {
    return Set.copyOf(lists);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PropertyType type
        && scalars.equals(type.scalars)
        && lists.equals(type.lists);
  }

  @Override
  public int hashCode() {
    return Objects.hash(scalars, lists);
  }

  /** The one spelling that equal types share, which {@link #parse} reads. */
  @Override
  public String toString() {
    return Stream.concat(
            SCALARS.stream().filter(scalars::contains),
            SCALARS.stream().filter(lists::contains).map("LIST<%s NOT NULL>"::formatted))
        .collect(Collectors.joining(" | "));
  }
}
