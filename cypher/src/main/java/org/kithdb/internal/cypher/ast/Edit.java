package org.kithdb.internal.cypher.ast;

import java.util.List;

/** One item of SET or REMOVE. */
public sealed interface Edit {
  /** REMOVE sets null. */
  record SetProperty(Expr owner, String key, Expr value) implements Edit {}

  /** {@code owner = map} replaces, and {@code owner += map} does not. */
  record SetProperties(Expr owner, Expr map, boolean replace) implements Edit {}

  record SetLabels(Expr owner, List<String> labels, boolean present) implements Edit {}

  default List<Expr> inputs() {
    return switch (this) {
      case SetProperty it -> List.of(it.owner(), it.value());
      case SetProperties it -> List.of(it.owner(), it.map());
      case SetLabels it -> List.of(it.owner());
    };
  }
}
