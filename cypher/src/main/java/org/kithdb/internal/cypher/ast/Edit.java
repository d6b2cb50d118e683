package org.kithdb.internal.cypher.ast;

import java.util.List;
import java.util.stream.Stream;

/** One item of SET or REMOVE. */
public sealed interface Edit {
  /** REMOVE sets null. */
  record SetProperty(Expr owner, String key, Expr value) implements Edit {}

  /** {@code owner = map} replaces, and {@code owner += map} does not. */
  record SetProperties(Expr owner, Expr map, boolean replace) implements Edit {}

  /** {@code owner[key] = value} */
  record SetDynamicProperty(Expr owner, Expr key, Expr value) implements Edit {}

  /** Each of the dynamic labels is a string or a list of them. */
  record SetLabels(Expr owner, List<String> labels, List<Expr> dynamicLabels, boolean present)
      implements Edit {}

  default List<Expr> inputs() {
    return switch (this) {
      case SetProperty it -> List.of(it.owner(), it.value());
      case SetProperties it -> List.of(it.owner(), it.map());
      case SetDynamicProperty it -> List.of(it.owner(), it.key(), it.value());
      case SetLabels it ->
          Stream.concat(Stream.of(it.owner()), it.dynamicLabels().stream()).toList();
    };
  }
}
