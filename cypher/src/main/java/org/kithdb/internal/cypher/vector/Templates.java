package org.kithdb.internal.cypher.vector;

import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Name;

/**
 * Prepares an expression to be typed. Its types cannot be known yet, since they depend on the
 * parameters and on how the snapshot's properties are packed.
 */
final class Templates {
  /** Gives an expression's term, or null if it has none with these types. */
  @FunctionalInterface
  interface Template {
    @Nullable Term type(Typing typing);
  }

  @FunctionalInterface
  private interface Source {
    @Nullable Input choose(Typing typing);
  }

  private static final Template UNTYPED = _ -> null;

  /** Keeps a kernel well under the 8,000 bytes past which HotSpot compiles no method. */
  private static final int MOST_PARTS = 48;

  private final Columns columns;
  private final BatchCompiler compiler;
  private int parts;

  /** Whether the part being prepared is one that the closures would skip for some rows. */
  private boolean isGuarded;

  Templates(Columns columns, BatchCompiler compiler) {
    this.columns = columns;
    this.compiler = compiler;
  }

  /** For a key, whose values may be replaced by any others that are equal when they are. */
  Template ofKey(Expr key) {
    Source source = isUniform(key) ? null : source(key);
    if (source == null) {
      return of(key);
    }
    return typing -> {
      Input input = source.choose(typing);
      return typing.argument(input instanceof PropertyInput it ? it.forEquality() : input);
    };
  }

  Template of(Expr expression) {
    if (++parts > MOST_PARTS || expression.hasRandom()) {
      return UNTYPED;
    }
    if (isUniform(expression)) {
      Operand operand = Operand.of(expression, columns, compiler);
      return typing -> typing.argument(Inputs.Uniform.of(operand, typing.batch, typing.frame));
    }
    Source source = source(expression);
    if (source != null) {
      return typing -> typing.argument(source.choose(typing));
    }
    return switch (resolve(expression)) {
      case Expr.Lookup it -> map(of(it.owner()), owner -> TypeRules.field(owner, it.key()));
      case Expr.Unary it -> map(of(it.operand()), term -> TypeRules.unary(it.operator(), term));
      case Expr.Binary it -> binary(it);
      case Expr.Case it -> choice(it, 0);
      case Expr.Invocation it when it.name().equals("coalesce") -> coalesce(it.arguments());
      case Expr.Invocation it when it.arguments().size() == 1 ->
          map(of(it.arguments().getFirst()), term -> TypeRules.call(it.name(), term));
      case Expr.Subquery it -> subquery(it);
      default -> UNTYPED;
    };
  }

  /** Prepares a part that counts only for some rows, though a kernel computes it for all. */
  private Template guarded(Supplier<Template> part) {
    boolean outer = isGuarded;
    isGuarded = true;
    Template template = part.get();
    isGuarded = outer;
    return template;
  }

  /** A subquery is never uniform, since it must not run for a batch in which no row needs it. */
  private boolean isUniform(Expr expression) {
    return columns.stored(expression.reads()).isEmpty()
        && !expression.contains(Expr.Subquery.class::isInstance);
  }

  private Expr resolve(Expr expression) {
    Expr value = expression instanceof Variable variable ? columns.definition(variable) : null;
    return value == null ? expression : resolve(value);
  }

  /** Null unless an expression can be read without computing. */
  private @Nullable Source source(Expr expression) {
    return switch (resolve(expression)) {
      case Variable it when columns.of(it) >= 0 -> {
        int column = columns.of(it);
        yield typing ->
            it.holdsId() ? new Inputs.OfIds(column) : Inputs.OfValues.of(column, typing.batch);
      }
      case Expr.Lookup(Variable owner, String key) when isIdColumn(owner) -> {
        int column = columns.of(owner);
        Collection<? extends StoredTable> tables = compiler.tablesOf(owner);
        yield typing -> PropertyInput.of(column, key, tables, typing.frame.graph);
      }
      case Expr.HasLabels(Variable node, List<String> labels)
          when isIdColumn(node) && node.kind() == Variable.Kind.NODE && labels.size() == 1 -> {
        var label = new Inputs.OfLabel(columns.of(node), Name.label(labels.getFirst()));
        yield _ -> label;
      }
      default -> null;
    };
  }

  private boolean isIdColumn(Variable variable) {
    return variable.holdsId() && columns.of(variable) >= 0;
  }

  private Template binary(Expr.Binary binary) {
    BinaryOp operator = binary.operator();
    BinaryOp turned = operator == BinaryOp.NOT_EQUAL ? operator : operator.turned();
    Source test =
        isUniform(binary.right())
            ? uniformTest(binary.left(), operator, binary.right())
            : turned != null && isUniform(binary.left())
                ? uniformTest(binary.right(), turned, binary.left())
                : textEquality(binary);
    Template general =
        combine(
            of(binary.left()),
            operator == BinaryOp.AND || operator == BinaryOp.OR
                ? guarded(() -> of(binary.right()))
                : of(binary.right()),
            (left, right) -> TypeRules.binary(operator, left, right));
    return typing -> {
      Input input = test == null ? null : test.choose(typing);
      return input != null ? typing.argument(input) : general.type(typing);
    };
  }

  private @Nullable Source uniformTest(Expr tested, BinaryOp operator, Expr value) {
    Source column = source(tested);
    if (column == null) {
      return null;
    }
    Operand operand = Operand.of(value, columns, compiler);
    return typing -> {
      Input input = column.choose(typing);
      return input == null
          ? null
          : UniformTest.of(input, operator, operand, typing.batch, typing.frame);
    };
  }

  private @Nullable Source textEquality(Expr.Binary binary) {
    boolean wanted = binary.operator() == BinaryOp.EQUAL;
    Source left = source(binary.left());
    Source right = source(binary.right());
    if (left == null || right == null || !(wanted || binary.operator() == BinaryOp.NOT_EQUAL)) {
      return null;
    }
    return typing -> {
      Input first = left.choose(typing);
      Input second = first != null && first.type() == VectorType.TEXT ? right.choose(typing) : null;
      return first != null && second != null && second.type() == VectorType.TEXT
          ? new Inputs.TextEquality(first, second, wanted)
          : null;
    };
  }

  /** The alternatives from one on. */
  private Template choice(Expr.Case choice, int first) {
    Expr written = choice.whens().get(first);
    Expr subject = choice.subject();
    Template when =
        of(subject == null ? written : new Expr.Binary(BinaryOp.EQUAL, subject, written));
    Template then = guarded(() -> of(choice.thens().get(first)));
    Expr last = choice.otherwise();
    Template rest =
        first + 1 < choice.whens().size()
            ? parts > MOST_PARTS ? UNTYPED : guarded(() -> choice(choice, first + 1))
            : last == null || last.equals(new Expr.Literal(null)) ? null : guarded(() -> of(last));
    return typing -> {
      Term condition = when.type(typing);
      Term value = then.type(typing);
      if (condition == null || value == null) {
        return null;
      }
      Term otherwise = rest == null ? new Term.Null(value.type()) : rest.type(typing);
      return otherwise == null ? null : TypeRules.choice(condition, value, otherwise);
    };
  }

  private Template coalesce(List<Expr> candidates) {
    if (candidates.isEmpty() || candidates.size() > MOST_PARTS) {
      return UNTYPED;
    }
    Template first = of(candidates.getFirst());
    for (Expr candidate : candidates.subList(1, candidates.size())) {
      first = combine(first, guarded(() -> of(candidate)), TypeRules::coalesce);
    }
    return first;
  }

  private Template subquery(Expr.Subquery subquery) {
    Input counts = compiler.rowCounts(subquery, columns, isGuarded);
    Template count = typing -> typing.argument(counts);
    return subquery.kind() == Expr.Subquery.Kind.EXISTS
        ? map(count, it -> TypeRules.binary(BinaryOp.GREATER, it, new Term.Zero(it.type())))
        : count;
  }

  private static Template map(Template operand, Function<Term, @Nullable Term> rule) {
    return typing -> {
      Term term = operand.type(typing);
      return term == null ? null : rule.apply(term);
    };
  }

  private static Template combine(
      Template left, Template right, BiFunction<Term, Term, @Nullable Term> rule) {
    return typing -> {
      Term first = left.type(typing);
      Term second = first == null ? null : right.type(typing);
      return first == null || second == null ? null : rule.apply(first, second);
    };
  }
}
