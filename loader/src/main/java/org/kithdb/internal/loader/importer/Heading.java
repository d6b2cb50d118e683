package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Points;
import org.kithdb.query.Point;
import org.kithdb.schema.Type;

/**
 * What a column's name says, in Neo4j's notation: {@code name:ROLE(group)} or {@code name:type[]},
 * with any options in braces.
 *
 * @param text the name as the header has it
 * @param name the part before the colon
 * @param group the id space of an id, or the empty string
 * @param type the type that it states; for an array, that of the items
 * @param temporal the same, if it is temporal
 * @param compound the type that it states, if that is a point or a packed array
 * @param options by their names in lower case
 */
record Heading(
    String text,
    String name,
    Role role,
    String group,
    @Nullable Type type,
    @Nullable TemporalType temporal,
    @Nullable CompoundType compound,
    boolean isArray,
    Map<String, String> options) {
  enum Role {
    PROPERTY,
    ID,
    START_ID,
    END_ID,
    LABEL,
    TYPE,
    START_LABEL,
    END_LABEL,
    PROPERTIES,
    IGNORE
  }

  /** A type after an end, as in {@code :START_ID:int}, means nothing. */
  private static final Pattern NOTATION =
      Pattern.compile(
          "(?<name>.*?):\\s*(?<word>[A-Za-z_]+)(?<array>\\[])?(?:\\((?<group>.*)\\))?"
              + "\\s*(?:\\{(?<options>.*)})?(?<lateArray>\\[])?(?:(?<=_ID|\\)):\\w+)?");

  private static final Pattern OPTION =
      Pattern.compile("([\\w-]++)['\"]?\\s*:\\s*['\"]?([^,'\"]*)");
  private static final Pattern SPACING = Pattern.compile("[\\s_]");

  static Heading of(String text) {
    Matcher parts = NOTATION.matcher(text.strip());
    if (parts.matches()) {
      String name = parts.group("name").strip();
      String word = parts.group("word");
      Map<String, String> options = options(Objects.requireNonNullElse(parts.group("options"), ""));
      for (Role role : Role.values()) {
        // After a name only capitals count, so that rdfs:label is a property.
        if (role != Role.PROPERTY
            && role.name().equals(name.isEmpty() ? word.toUpperCase(Locale.ROOT) : word)) {
          String group = Objects.requireNonNullElse(parts.group("group"), "");
          Type idType = role == Role.ID ? typeNamed(options.getOrDefault("id-type", "")) : null;
          return new Heading(text, name, role, group, idType, null, null, false, options);
        }
      }
      TemporalType temporal =
          Stream.of(TemporalType.values())
              .filter(candidate -> candidate.name().equalsIgnoreCase(word))
              .findFirst()
              .orElse(null);
      Type type = temporal != null ? temporal.stored : typeNamed(word);
      if (type != null) {
        boolean isArray = parts.group("array") != null || parts.group("lateArray") != null;
        return new Heading(
            text,
            name,
            Role.PROPERTY,
            "",
            type,
            temporal,
            CompoundType.named(word, isArray),
            isArray,
            options);
      }
    }
    return new Heading(text, text.strip(), Role.PROPERTY, "", null, null, null, false, Map.of());
  }

  /** A name without what people vary: case, spaces and underscores. */
  static String loose(String name) {
    return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  Heading ignored() {
    return new Heading(text, name, Role.IGNORE, "", null, null, null, false, Map.of());
  }

  /** The same role and type under another name. */
  Heading renamed(String other) {
    return of(other + text.strip().substring(name.length()));
  }

  /** Whether it is a name and no more. */
  boolean isPlain() {
    return role == Role.PROPERTY && type == null;
  }

  @Nullable Type propertyType() {
    return isArray ? Type.LIST : type;
  }

  /** The zone of the times that name none. */
  ZoneId zone() {
    return ZoneId.of(options.getOrDefault("timezone", "Z"));
  }

  /** The system of the points that name none, if it gives one. */
  Point.@Nullable Crs crs() {
    return options.containsKey("crs") ? Points.named(options.get("crs")) : null;
  }

  /** Why the column cannot be imported as it asks, if it cannot. */
  @Nullable String problem() {
    if (List.of(":ACTION", ":+LABEL", ":-LABEL").contains(name.toUpperCase(Locale.ROOT))) {
      return "an import only adds, so it cannot follow this column";
    }
    if (options.containsKey("id-type")
        && role == Role.ID
        && type != Type.LONG
        && type != Type.STRING) {
      return "an id-type is string, int or long";
    }
    try {
      ZoneId _ = zone();
      Point.Crs _ = crs();
      return null;
    } catch (IllegalArgumentException unknownSystem) {
      return unknownSystem.getMessage();
    } catch (DateTimeException _) {
      return "a timezone is a name such as Europe/Stockholm, or an offset such as +02:00";
    }
  }

  private static Map<String, String> options(String text) {
    Map<String, String> options = new HashMap<>();
    for (Matcher option = OPTION.matcher(text); option.find(); ) {
      options.put(option.group(1).toLowerCase(Locale.ROOT), option.group(2).strip());
    }
    return options;
  }

  /** Neo4j widens each number to one of Cypher's two. */
  private static @Nullable Type typeNamed(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "byte", "short", "int", "integer", "long" -> Type.LONG;
      case "float", "double" -> Type.DOUBLE;
      case "boolean" -> Type.BOOLEAN;
      case "string", "char" -> Type.STRING;
      case "point" -> Type.ANY;
      default -> null;
    };
  }
}
