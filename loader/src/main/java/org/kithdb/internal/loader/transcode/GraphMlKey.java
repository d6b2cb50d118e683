package org.kithdb.internal.loader.transcode;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.Doubles;
import org.kithdb.internal.loader.schema.JsonValues;

/**
 * A {@code <key>} of GraphML, which declares a property.
 *
 * @param type GraphML's name for it, or {@link #JSON} or {@link #INT}
 */
public record GraphMlKey(String name, String domain, String type) {
  public static final String NAMESPACE = "http://graphml.graphdrawing.org/xmlns";

  /** Of the attribute {@code spelling}, which marks the keys of Kith's own types. */
  public static final String KITH_NAMESPACE = "urn:kithdb:graphml";

  public static final String JSON = "json";

  /** The spelling of an INT. Any other program's {@code int} is a long, as in Cypher. */
  public static final String INT = "int32";

  /** TinkerPop's keys for a node's labels and an edge's type. */
  public static final String LABELS = "labelV";

  public static final String TYPE = "labelE";

  /**
   * The value that a text spells, or null for no text where a string is not expected.
   *
   * @throws IllegalArgumentException if it spells none of this type
   */
  @Nullable Object parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    return switch (type) {
      case "boolean" ->
          switch (word) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            case "" -> null;
            default -> throw new IllegalArgumentException();
          };
      case INT -> word.isEmpty() ? null : Integer.valueOf(word);
      case "int", "integer", "long" -> word.isEmpty() ? null : Long.valueOf(word);
      case "float", "double" ->
          switch (word) {
            case "nan" -> Double.NaN;
            case "inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "" -> null;
            default -> Doubles.parse(word);
          };
      case JSON -> JsonValues.fromText(text);
      default -> text;
    };
  }
}
