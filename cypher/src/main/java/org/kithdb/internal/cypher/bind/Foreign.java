package org.kithdb.internal.cypher.bind;

import java.util.Locale;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.query.QueryException;

/** The functions and procedures of other products, which are no typing mistakes. */
final class Foreign {
  private Foreign() {}

  /**
   * Refuses an unknown name, if it is one of them. Clients probe for APOC, and tell that a part is
   * missing by the error for any unknown name.
   */
  static void refuse(String name, Object place, Context context) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    boolean isProcedure = !(place instanceof Expr.Invocation);
    String remedy =
        switch (lowerCase.replaceFirst("\\..*", "")) {
          case "distance" -> " Write point.distance().";
          case "apoc" ->
              lowerCase.equals("apoc.create.uuid")
                  ? " Write randomUUID()."
                  : partOfApoc(name, isProcedure, context);
          case "gds" ->
              " Kith does not support GDS. CALL runs its own algorithms, which kith call lists.";
          default -> null;
        };
    if (remedy != null) {
      throw isProcedure
          ? context.source.error(
              QueryException.Kind.PROCEDURE,
              "ProcedureNotFound",
              place,
              "There is no procedure %s.%s".formatted(name, remedy))
          : context.error(
              "UnknownFunction", place, "There is no function %s().%s".formatted(name, remedy));
    }
  }

  private static String partOfApoc(String name, boolean isProcedure, Context context) {
    return "%s Kith has a part of APOC, which SHOW %s lists."
        .formatted(
            Suggestion.of(name, isProcedure ? context.procedures.keySet() : Functions.names()),
            isProcedure ? "PROCEDURES" : "FUNCTIONS");
  }
}
