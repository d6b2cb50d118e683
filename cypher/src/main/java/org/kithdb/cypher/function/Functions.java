package org.kithdb.cypher.function;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.ast.ValueType;

/** The table of all functions. */
public final class Functions {
  private static final Map<String, Signature> SIGNATURES =
      Map.of("count", new Signature("count", 0, 1, List.of(Set.of()), ValueType.INTEGER, true));

  private Functions() {}

  /** The function of a name in lower case, if there is one. */
  public static @Nullable Signature find(String name) {
    return SIGNATURES.get(name);
  }

  /** Every function's name, as the manual spells it. */
  public static List<String> names() {
    return SIGNATURES.values().stream().map(Signature::name).toList();
  }
}
