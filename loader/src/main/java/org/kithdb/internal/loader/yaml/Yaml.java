package org.kithdb.internal.loader.yaml;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;

/**
 * A value in a YAML file. A scalar stays the text that was typed until it is asked for as something
 * else, so {@code no} and {@code 007} are good names.
 *
 * @param place its file and line
 * @param content a {@link String}, a {@link Sequence} or a {@link Mapping}
 */
public record Yaml(String place, Object content) {
  public record Sequence(List<Yaml> items) {}

  public record Mapping(Map<String, Yaml> members) {}

  public boolean isMapping() {
    return content instanceof Mapping;
  }

  public String text() {
    if (content instanceof String text && !text.isEmpty()) {
      return text;
    }
    throw fault("expected a single value. Write one after the colon, in quotes if it has symbols.");
  }

  public long number(long min, long max) {
    try {
      long number = Long.parseLong(text());
      if (number >= min && number <= max) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Told below, as a number out of range is.
    }
    throw fault("\"%s\" does not fit here. Use a whole number from %d to %d.", text(), min, max);
  }

  /** This value in lower case, which must be one of {@code words}. */
  public String oneOf(List<String> words) {
    String word = text().toLowerCase(Locale.ROOT);
    if (!words.contains(word)) {
      throw fault("\"%s\" is unknown here. Use one of: %s.", text(), String.join(", ", words));
    }
    return word;
  }

  public <E extends Enum<E>> E oneOf(E[] constants) {
    List<String> words = Arrays.stream(constants).map(Yaml::word).toList();
    return constants[words.indexOf(oneOf(words))];
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The items of a list. Any other value stands for a list of one. */
  public List<Yaml> items() {
    if (content instanceof Sequence sequence) {
      return sequence.items();
    }
    return content.equals("") ? List.of() : List.of(this);
  }

  public Map<String, Yaml> members() {
    if (content instanceof Mapping mapping) {
      return mapping.members();
    }
    if (content.equals("")) {
      return Map.of();
    }
    throw fault(
        "expected \"name: value\" pairs. Put a space after each colon, and no \"-\" before.");
  }

  /** Refuses any member but these. */
  public Yaml allow(String... keys) {
    List<String> known = List.of(keys);
    members()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                throw value.fault(
                    "\"%s\" is unknown here. Check its indent, or use one of: %s.",
                    key, String.join(", ", known));
              }
            });
    return this;
  }

  public Optional<Yaml> find(String key) {
    return Optional.ofNullable(members().get(key));
  }

  public Yaml get(String key) {
    return find(key).orElseThrow(() -> fault("this entry lacks \"%s\". Add it.", key));
  }

  public @Nullable String textOrNull(String key) {
    return find(key).map(Yaml::text).orElse(null);
  }

  public List<Yaml> itemsOf(String key) {
    return find(key).map(Yaml::items).orElse(List.of());
  }

  public List<String> textsOf(String key) {
    return itemsOf(key).stream().map(Yaml::text).toList();
  }

  public Map<String, Yaml> membersOf(String key) {
    return find(key).map(Yaml::members).orElse(Map.of());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is in a library that Kith lacks.
  public SchemaException fault(String problem, Object... arguments) {
    return new SchemaException(place + ": " + problem.formatted(arguments));
  }
}
