package org.kithdb.internal.cypher.ast;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.kithdb.Direction;

/** Writes bound trees briefly, for people. Rare forms are only outlined. */
public final class Printer {
  private Printer() {}

  public static String text(Expr expression) {
    return switch (expression) {
      case Variable it -> it.toString();
      case Expr.Literal it ->
          it.value() instanceof String text ? "'" + text + "'" : String.valueOf(it.value());
      case Expr.Lookup it -> operand(it.owner()) + "." + it.key();
      case Expr.HasLabels it -> operand(it.owner()) + ":" + String.join(":", it.labels());
      case Expr.HasAnyLabel it -> operand(it.owner()) + ":%";
      case Expr.HasDynamicLabels it ->
          operand(it.owner()) + (it.all() ? ":$(" : ":$any(") + text(it.names()) + ")";
      case Expr.HasType it -> operand(it.operand()) + " IS :: " + it.type();
      case Expr.Subscript it -> operand(it.owner()) + "[" + text(it.index()) + "]";
      case Expr.ListOf it -> "[" + text(it.items()) + "]";
      case Expr.Unary it ->
          switch (it.operator()) {
            case NOT -> "NOT " + operand(it.operand());
            case MINUS -> "-" + operand(it.operand());
            case PLUS -> "+" + operand(it.operand());
            case IS_NULL -> operand(it.operand()) + " IS NULL";
            case IS_NOT_NULL -> operand(it.operand()) + " IS NOT NULL";
          };
      case Expr.Binary it ->
          operand(it.left()) + " " + it.operator().symbol + " " + operand(it.right());
      case Expr.Invocation it ->
          it.name()
              + (it.distinct() ? "(DISTINCT " : "(")
              + (it.name().equals("count") && it.arguments().isEmpty() ? "*" : text(it.arguments()))
              + ")";
      case Expr.Comprehension it ->
          it.kind().name().toLowerCase(Locale.ROOT)
              + "("
              + text(it.item())
              + " IN "
              + text(it.list())
              + " ...)";
      case Expr.Subquery it -> it.kind() + " {...}";
      case Expr.PathOf it -> "path(" + text(it.children()) + ")";
      case Expr.MapOf it -> "{" + String.join(", ", it.keys()) + "}";
      default -> expression.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "(...)";
    };
  }

  /** A link as it is followed from one end. */
  public static String text(Link link, Variable from) {
    boolean directed = link.direction() != Direction.BOTH;
    boolean outward = (link.direction() == Direction.OUT) == from.equals(link.left());
    Length length = link.length();
    return "(%s)%s[%s%s%s]%s(%s)"
        .formatted(
            from,
            directed && !outward ? "<-" : "-",
            link.edge().name(),
            link.types().isEmpty() ? "" : ":" + String.join("|", link.types()),
            length == null
                ? ""
                : "*"
                    + length.min()
                    + ".."
                    + (length.max() == Length.UNBOUNDED ? "" : length.max()),
            directed && outward ? "->" : "-",
            link.otherEnd(from));
  }

  private static String text(List<Expr> items) {
    return items.stream().map(Printer::text).collect(Collectors.joining(", "));
  }

  private static String operand(Expr expression) {
    return expression instanceof Expr.Binary || expression instanceof Expr.Unary
        ? "(" + text(expression) + ")"
        : text(expression);
  }
}
