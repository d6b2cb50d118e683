package org.kithdb.internal.cypher.bind;

import java.util.Locale;
import org.kithdb.query.QueryException;

/** The functions and procedures of other products, which are no typing mistakes. */
final class Foreign {
  private Foreign() {}

  /** Refuses an unknown name, if it is one of them. */
  static void refuse(String name, Object place, Context context) {
    String missing =
        switch (name.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "")) {
          case "distance" -> "distance(). Write point.distance().";
          case "apoc" -> "APOC. A plugin can add procedures.";
          case "gds" -> "GDS. CALL runs Kith's own algorithms, which kith call lists.";
          default -> null;
        };
    if (missing != null) {
      throw context.source.error(
          QueryException.Kind.UNSUPPORTED,
          "UnsupportedFeature",
          place,
          "Kith does not support " + missing);
    }
  }
}
