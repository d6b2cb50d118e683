package org.kithdb.internal.loader.importer;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Type;

/**
 * What a column's name says, in Neo4j's notation: {@code name:ROLE(group)} or {@code name:type[]}.
 *
 * @param text the name as the header has it
 * @param name the part before the colon
 * @param group the id space of an id, or the empty string
 * @param type the type that it states; for an array, that of the items
 */
record Heading(
    String text, String name, Role role, String group, @Nullable Type type, boolean isArray) {
  enum Role {
    PROPERTY,
    ID,
    START_ID,
    END_ID,
    LABEL,
    TYPE,
    START_LABEL,
    END_LABEL,
    IGNORE
  }

  private static final Pattern NOTATION =
      Pattern.compile("(.*?):\\s*([A-Za-z_]+)(\\[])?(?:\\((.*)\\))?(?:\\{.*})?");
  private static final Pattern SPACING = Pattern.compile("[\\s_]");

  static Heading of(String text) {
    Matcher parts = NOTATION.matcher(text.strip());
    if (parts.matches()) {
      String name = parts.group(1).strip();
      String word = parts.group(2);
      for (Role role : Role.values()) {
        // After a name only capitals count, so that rdfs:label is a property.
        if (role != Role.PROPERTY
            && role.name().equals(name.isEmpty() ? word.toUpperCase(Locale.ROOT) : word)) {
          String group = Objects.requireNonNullElse(parts.group(4), "");
          return new Heading(text, name, role, group, null, false);
        }
      }
      Type type = typeNamed(word);
      if (type != null) {
        return new Heading(text, name, Role.PROPERTY, "", type, parts.group(3) != null);
      }
    }
    return new Heading(text, text.strip(), Role.PROPERTY, "", null, false);
  }

  /** A name without what people vary: case, spaces and underscores. */
  static String loose(String name) {
    return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  @Nullable Type propertyType() {
    return isArray ? Type.LIST : type;
  }

  private static @Nullable Type typeNamed(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "byte", "short", "int" -> Type.INT;
      case "long" -> Type.LONG;
      case "float", "double" -> Type.DOUBLE;
      case "boolean" -> Type.BOOLEAN;
      case "date" -> Type.DATE;
      case "datetime", "localdatetime" -> Type.DATETIME;
      case "string", "char", "point", "time", "localtime", "duration" -> Type.STRING;
      default -> null;
    };
  }
}
