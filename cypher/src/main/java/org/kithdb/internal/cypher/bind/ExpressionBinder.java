package org.kithdb.internal.cypher.bind;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.QueryException;

/** Binds expressions in one scope, and refuses operands that cannot have the right type. */
final class ExpressionBinder {
  private static final Set<ValueType> WITH_PROPERTIES =
      Set.of(ValueType.MAP, ValueType.NODE, ValueType.EDGE, ValueType.TEMPORAL, ValueType.POINT);

  /** They are no keywords, so a variable may hide them. */
  private static final Map<String, Double> NAMED_FLOATS =
      Map.of(
          "nan", Double.NaN, "inf", Double.POSITIVE_INFINITY, "infinity", Double.POSITIVE_INFINITY);

  final Scope scope;
  private final Context context;
  private final Types types;
  private final Invocations invocations;
  private final Operators operators;

  /** Those of the extended CASEs that are being bound, innermost first. */
  private final Deque<Expr> subjects = new ArrayDeque<>(0);

  ExpressionBinder(Scope scope) {
    this(scope, null);
  }

  /** Without a grouping to take them, aggregates are refused. */
  ExpressionBinder(Scope scope, @Nullable Grouping grouping) {
    this.scope = scope;
    context = scope.context;
    types = context.types;
    invocations = new Invocations(context, grouping);
    operators = new Operators(context);
  }

  Expr bind(Expr written) {
    Variable projected = scope.projected(written);
    if (projected != null) {
      return projected;
    }
    return switch (written) {
      case Expr.Name it -> name(it);
      case Expr.Parameter it -> context.parameter(it.name(), it);
      case Expr.Literal it -> context.made(it, Values.typeOf(it.value()), it);
      case Expr.Lookup it -> lookup(it);
      case Expr.HasLabels it ->
          context.made(
              new Expr.HasLabels(
                  bind(it.owner(), "A test of labels", ValueType.NODE, ValueType.EDGE),
                  context.labels(it.labels())),
              ValueType.BOOLEAN,
              it);
      case Expr.Labelled it ->
          once(
              bind(it.owner(), "A test of labels", ValueType.NODE, ValueType.EDGE),
              owner -> new LabelConditions(this, owner, it).of(it.labels()),
              it);
      case Expr.HasType it ->
          context.made(new Expr.HasType(bind(it.operand()), it.type()), ValueType.BOOLEAN, it);
      case Expr.IsNormalized it ->
          context.made(new Expr.IsNormalized(bind(it.operand()), it.form()), ValueType.BOOLEAN, it);
      case Expr.ExtendedCase it -> once(bind(it.subject()), subject -> choice(subject, it), it);
      case Expr.CaseSubject _ -> subjects.element();
      case Expr.Subscript it ->
          context.made(new Expr.Subscript(bind(it.owner()), bind(it.index())), ValueType.ANY, it);
      case Expr.Slice it ->
          context.made(
              new Expr.Slice(
                  bind(it.list(), "A slice", ValueType.LIST),
                  bindIfPresent(it.from()),
                  bindIfPresent(it.to())),
              ValueType.LIST,
              it);
      case Expr.ListOf it -> context.made(new Expr.ListOf(bindAll(it.items())), ValueType.LIST, it);
      case Expr.MapOf it -> map(it);
      case Expr.MapProjection it -> mapProjection(it);
      case Expr.Unary it -> operators.unary(it, this);
      case Expr.Binary it -> operators.binary(it, this);
      case Expr.Case it -> choice(it);
      case Expr.Invocation it -> invocations.bind(it, this);
      case Expr.Comprehension it -> comprehension(it);
      case Expr.Reduce it -> reduce(it);
      case Expr.PatternTest it -> Subqueries.shortestPaths(it, scope);
      case Expr.PatternComprehension it -> Subqueries.comprehension(it, scope);
      case Expr.Nested it -> Subqueries.nested(it, scope);
      case Variable _,
          Expr.PathOf _,
          Expr.GroupOf _,
          Expr.Subquery _,
          Expr.HasAnyLabel _,
          Expr.HasDynamicLabels _ ->
          throw new IllegalArgumentException("Already bound: " + written);
    };
  }

  /** Binds what {@code user}, the subject of the error's sentence, needs to be of certain types. */
  Expr bind(Expr written, String user, ValueType... wanted) {
    return bind(written, user, Set.of(wanted));
  }

  Expr bind(Expr written, String user, Set<ValueType> wanted) {
    Expr bound = bind(written);
    if (!types.mayBe(bound, wanted)) {
      throw context.error(
          "InvalidArgumentType",
          written,
          "%s needs %s, not %s."
              .formatted(user, ValueType.inWords(wanted), types.of(bound).inWords()));
    }
    return bound;
  }

  /** Binds a truth value, which is the one place for a bare pattern. */
  Expr condition(Expr written, String user) {
    return written instanceof Expr.PatternTest test
        ? Subqueries.test(Expr.Subquery.Kind.EXISTS, test, scope)
        : bind(written, user, ValueType.BOOLEAN);
  }

  /** Binds what stands in {@code $(...)}. */
  Expr names(Expr written) {
    return bind(written, "A dynamic label or type", ValueType.STRING, ValueType.LIST);
  }

  private Expr name(Expr.Name written) {
    Double number =
        scope.find(written) == null
            ? NAMED_FLOATS.get(written.name().toLowerCase(Locale.ROOT))
            : null;
    return number == null
        ? scope.get(written)
        : context.made(new Expr.Literal(number), ValueType.FLOAT, written);
  }

  /** Lets a body use a value many times, as {@code [held IN [value] | body][0]} if it is costly. */
  private Expr once(Expr value, UnaryOperator<Expr> body, Expr place) {
    if (value instanceof Variable
        || value instanceof Expr.Literal
        || value instanceof Expr.Lookup(Variable _, String _)) {
      return body.apply(value);
    }
    Variable held = context.value("", types.of(value), value);
    Expr result = body.apply(held);
    Expr results =
        new Expr.Comprehension(
            Expr.Comprehension.Kind.LIST, held, new Expr.ListOf(List.of(value)), null, result);
    return context.made(new Expr.Subscript(results, new Expr.Literal(0L)), types.of(result), place);
  }

  private Expr choice(Expr subject, Expr.ExtendedCase written) {
    subjects.push(subject);
    Expr choice = choice(written.choice());
    subjects.pop();
    return choice;
  }

  Expr.MapOf map(Expr.MapOf written) {
    return context.made(
        new Expr.MapOf(written.keys(), bindAll(written.values())), ValueType.MAP, written);
  }

  private @Nullable Expr bindIfPresent(@Nullable Expr written) {
    return written == null ? null : bind(written);
  }

  private List<Expr> bindAll(List<Expr> written) {
    List<Expr> bound = new ArrayList<>(written.size());
    for (Expr each : written) {
      bound.add(bind(each));
    }
    return bound;
  }

  private Expr lookup(Expr.Lookup lookup) {
    Expr owner = bind(lookup.owner());
    if (!types.mayBe(owner, WITH_PROPERTIES)) {
      ValueType type = types.of(owner);
      throw context.source.error(
          type == ValueType.PATH ? QueryException.Kind.SYNTAX : QueryException.Kind.TYPE,
          "InvalidArgumentType",
          lookup,
          "The property %s cannot be read from %s.".formatted(lookup.key(), type.inWords()));
    }
    return context.made(new Expr.Lookup(owner, lookup.key()), ValueType.ANY, lookup);
  }

  private Expr mapProjection(Expr.MapProjection projection) {
    Expr owner =
        bind(projection.owner(), "A map projection", ValueType.MAP, ValueType.NODE, ValueType.EDGE);
    Expr map = bind(projection.entries());
    if (projection.allProperties()) {
      Expr properties =
          context.made(
              new Expr.Invocation("properties", false, List.of(owner)), ValueType.MAP, projection);
      map =
          context.made(
              new Expr.Invocation("map.merge", false, List.of(properties, map)),
              ValueType.MAP,
              projection);
    }
    return context.made(
        new Expr.Case(
            null, List.of(new Expr.Unary(UnaryOp.IS_NOT_NULL, owner)), List.of(map), null),
        ValueType.MAP,
        projection);
  }

  private Expr choice(Expr.Case choice) {
    Expr subject = bindIfPresent(choice.subject());
    List<Expr> whens =
        subject == null
            ? choice.whens().stream().map(when -> condition(when, "WHEN")).toList()
            : bindAll(choice.whens());
    List<Expr> thens = bindAll(choice.thens());
    Expr otherwise = bindIfPresent(choice.otherwise());
    List<Expr> results = new ArrayList<>(thens);
    results.addAll(Expr.present(otherwise));
    return context.made(
        new Expr.Case(subject, whens, thens, otherwise), types.ofEither(results), choice);
  }

  private Expr comprehension(Expr.Comprehension written) {
    Expr list = bind(written.list(), "IN", ValueType.LIST);
    var inner = new ExpressionBinder(scope.inner());
    Variable item = inner.local(written.item(), types.ofItems(list));
    Expr where = written.where() == null ? null : inner.condition(written.where(), "WHERE");
    return context.made(
        new Expr.Comprehension(
            written.kind(), item, list, where, inner.bindIfPresent(written.projection())),
        written.kind() == Expr.Comprehension.Kind.LIST ? ValueType.LIST : ValueType.BOOLEAN,
        written);
  }

  private Expr reduce(Expr.Reduce written) {
    Expr initial = bind(written.initial());
    Expr list = bind(written.list(), "IN", ValueType.LIST);
    if (written.total().equals(written.item())) {
      throw context.error(
          "VariableAlreadyBound",
          written.item(),
          "The total and the item of reduce() need different names.");
    }
    var inner = new ExpressionBinder(scope.inner());
    Variable total = inner.local(written.total(), ValueType.ANY);
    Variable item = inner.local(written.item(), types.ofItems(list));
    return context.made(
        new Expr.Reduce(total, initial, item, list, inner.bind(written.step())),
        ValueType.ANY,
        written);
  }

  /** Declares a variable that may hide one outside. */
  private Variable local(Expr name, ValueType type) {
    Variable variable = context.value(((Expr.Name) name).name(), type, name);
    scope.put(variable.name(), variable);
    return variable;
  }
}
