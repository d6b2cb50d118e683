package org.kithdb.internal.loader.importer;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's name suggests, where its cells leave a doubt. */
final class ColumnNames {
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern DATE =
      Pattern.compile(
          "(?!.* to date).*\\b(date|datetime|datum|timestamp|dob|birthdate|birthday|born|since)\\b.*"
              + "|day|(created|updated|opened|closed|joined|founded)( at| on)?");
  private static final Pattern QUANTITY =
      Pattern.compile(
          ".*\\b(price|cost|amount|fee|fare|salary|balance|revenue"
              + "|lat|latitude|lon|lng|longitude|weight|height|width|length|distance|km|area"
              + "|temperature|score|rating|rate|ratio|percent)s?\\b.*");
  private static final Pattern SCALE = Pattern.compile("(.* )?(age|grade|year)s?( group| range)?");
  private static final Pattern CODE =
      Pattern.compile("(.* )?(version|ver|release|revision|section|chapter|code|sku|id)");
  private static final Pattern ROW_ID =
      Pattern.compile("((edge|rel|relationship|link|row) ?)?(id|key|index|no|number)|row|edge");
  private static final Pattern EDGE_ATTRIBUTE = Pattern.compile("type|label|weight");

  private ColumnNames() {}

  /** The name in lower case, with one space between its words. */
  static String words(String name) {
    return BETWEEN_WORDS.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }

  static boolean suggestsDate(String name) {
    return DATE.matcher(words(name)).matches();
  }

  static boolean suggestsQuantity(String name) {
    return QUANTITY.matcher(words(name)).matches() && !suggestsCode(name);
  }

  /** Whether {@code 65-} is an open range here, or {@code 2-} a grade. */
  static boolean suggestsScale(String name) {
    return SCALE.matcher(words(name)).matches();
  }

  static boolean suggestsCode(String name) {
    return CODE.matcher(words(name)).matches();
  }

  /** Whether the column seems to number the edges of a type, and not to refer to nodes. */
  static boolean suggestsEdgeId(String name, @Nullable String type) {
    return ROW_ID.matcher(words(name)).matches()
        || (type != null && words(name).equals(words(type) + " id"));
  }

  static boolean suggestsEdgeAttribute(String name) {
    return EDGE_ATTRIBUTE.matcher(words(name)).matches();
  }
}
