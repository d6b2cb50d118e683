package org.kithdb.internal.cypher.bind;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.query.QueryException;

/** What the parts of one statement share: its slots, parameters, types and text. */
final class Context {
  final Source source;
  final Map<String, Callable> procedures;
  final Types types = new Types();

  /** Every name that any scope has held so far. */
  final Set<String> namesUsed = new HashSet<>();

  /** The parameters that need not be given. */
  final Set<String> omissible = new HashSet<>();

  /** Whether any pattern has a relationship. */
  boolean hasEdges;

  private final Map<String, Variable> parameters = new LinkedHashMap<>();
  private int slots;
  private int clauses;

  Context(Source source, Map<String, Callable> procedures) {
    this.source = source;
    this.procedures = procedures;
  }

  /** A new variable, held as an id if its type allows. */
  Variable variable(String name, ValueType type, Object place) {
    Variable.Kind kind =
        switch (type) {
          case NODE -> Variable.Kind.NODE;
          case EDGE -> Variable.Kind.EDGE;
          default -> Variable.Kind.VALUE;
        };
    return made(new Variable(name, slots++, kind), type, place);
  }

  /** A new variable that is held as a value, whatever its type. */
  Variable value(String name, ValueType type, Object place) {
    return made(new Variable(name, slots++, Variable.Kind.VALUE), type, place);
  }

  Variable parameter(String name, Object place) {
    return parameters.computeIfAbsent(
        name,
        _ -> made(new Variable(name, slots++, Variable.Kind.PARAMETER), ValueType.ANY, place));
  }

  /** Notes the type of a new expression, and the part of the text that it stands for. */
  <T extends Expr> T made(T expression, ValueType type, Object place) {
    types.note(expression, type);
    return source.markLike(expression, place);
  }

  /** A number for {@link Link#clause}. */
  int nextClause() {
    return clauses++;
  }

  List<Variable> parameters() {
    return List.copyOf(parameters.values());
  }

  int slots() {
    return slots;
  }

  /** Labels without repeats. */
  List<String> labels(List<String> labels) {
    return labels.stream().distinct().toList();
  }

  /**
   * A mistake that openCypher counts as one of syntax, as it does nearly all that are found here.
   */
  QueryException error(String detail, Object place, String message) {
    return source.error(QueryException.Kind.SYNTAX, detail, place, message);
  }
}
