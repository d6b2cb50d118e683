package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Listing;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CommandContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowTransactionsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShownRowsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TerminateContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TransactionIdContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TransactionIdsContext;
import org.kithdb.query.QueryException;

/** Builds a SHOW as the query that calls its {@link Listing}, and then filters and projects. */
final class ShowBuilder {
  private static final String EXECUTABLE = "(?: EXECUTABLE(?: BY (?:CURRENT USER|\\S+))?)?";

  /** The words that may follow SHOW. Each group narrows the rows, by a word that they must have. */
  private static final Map<Listing, Pattern> FORMS =
      Map.of(
          Listing.INDEXES,
          Pattern.compile("(?:ALL |(RANGE|TEXT|POINT|FULLTEXT|VECTOR|LOOKUP) )?INDEX(?:ES)?"),
          Listing.CONSTRAINTS,
          Pattern.compile(
              "(?:ALL |(?:(NODE|REL)(?:ATIONSHIP)? )?(?:PROPERTY )?"
                  + "(UNIQUE|KEY|EXIST|TYPE)(?:NESS|ENCE)? )?CONSTRAINTS?"),
          Listing.PROCEDURES,
          Pattern.compile("PROCEDURES?" + EXECUTABLE),
          Listing.FUNCTIONS,
          Pattern.compile("(?:ALL |BUILT IN |(USER) DEFINED )?FUNCTIONS?" + EXECUTABLE),
          Listing.DATABASES,
          Pattern.compile("(?:(?:DEFAULT|HOME) DATABASE|DATABASES?(?: (\\S+))?)"),
          Listing.USER,
          Pattern.compile("CURRENT USER"));

  private final Marks marks;
  private final ClauseBuilder clauses;

  ShowBuilder(Marks marks, ClauseBuilder clauses) {
    this.marks = marks;
    this.clauses = clauses;
  }

  Clause.Query query(ShowContext rule) {
    String words =
        rule.listed().children.stream()
            .map(ParseTree::getText)
            .collect(joining(" "))
            .toUpperCase(Locale.ROOT);
    for (Map.Entry<Listing, Pattern> known : FORMS.entrySet()) {
      Matcher form = known.getValue().matcher(words);
      if (form.matches()) {
        return query(rule, rule.shownRows(), known.getKey(), qualifiers(form));
      }
    }
    throw marks
        .source()
        .errorAt(
            QueryException.Kind.UNSUPPORTED,
            "UnsupportedFeature",
            rule.listed().getStart().getStartIndex(),
            "Kith does not support this SHOW command. It can show INDEXES, CONSTRAINTS, PROCEDURES, FUNCTIONS, DATABASES, TRANSACTIONS and the CURRENT USER.");
  }

  Clause.Query query(ShowTransactionsContext rule) {
    return query(rule, rule.shownRows(), Listing.TRANSACTIONS, ids(rule.transactionIds()));
  }

  Clause.Query query(TerminateContext rule) {
    return query(rule, rule.shownRows(), Listing.TERMINATIONS, ids(rule.transactionIds()));
  }

  private Expr ids(@Nullable TransactionIdsContext rule) {
    return new Expr.ListOf(
        rule == null ? List.of() : rule.transactionId().stream().map(this::id).toList());
  }

  private Expr id(TransactionIdContext rule) {
    return rule.parameter() != null
        ? clauses.expressions().parameter(rule.parameter())
        : new Expr.Literal(new Literals(marks).value(rule.STRING().getSymbol()));
  }

  private static Expr qualifiers(Matcher form) {
    List<Expr> words = new ArrayList<>();
    for (int group = 1; group <= form.groupCount(); group++) {
      if (form.group(group) != null) {
        words.add(new Expr.Literal(form.group(group).replace("`", "")));
      }
    }
    return new Expr.ListOf(words);
  }

  private Clause.Query query(
      CommandContext command, ShownRowsContext rule, Listing listing, Expr qualifiers) {
    List<Clause.Yield> yields =
        listing.columns().stream().map(it -> new Clause.Yield(it, new Expr.Name(it))).toList();
    var call = new Clause.Call(listing.procedure(), List.of(qualifiers), yields, false, null);
    Clause.Projection shown =
        rule.shown == null
            ? named(listing.briefColumns())
            : spelledOut(clauses.projection(rule.shown), listing.columns());
    var with = new Clause.With(shown, clauses.expressions().where(rule.where()));
    List<String> names = shown.items().stream().map(ShowBuilder::nameOf).toList();
    var result =
        new Clause.Return(
            rule.result == null
                ? named(names)
                : spelledOut(clauses.projection(rule.result), names));
    return new Clause.Query(
        List.of(
            List.of(marks.at(command, call), marks.at(command, with), marks.at(command, result))),
        false);
  }

  private static String nameOf(Clause.Item item) {
    Expr.Name alias = item.alias();
    return alias != null
        ? alias.name()
        : item.value() instanceof Expr.Name(String name) ? name : item.text();
  }

  private static Clause.Projection named(List<String> columns) {
    return Clause.Projection.of(
        columns.stream().map(it -> new Clause.Item(new Expr.Name(it), null, it)).toList());
  }

  /** A star would give the columns in alphabetical order. */
  private Clause.Projection spelledOut(Clause.Projection written, List<String> columns) {
    if (!written.star()) {
      return written;
    }
    List<Clause.Item> items = new ArrayList<>(named(columns).items());
    items.addAll(written.items());
    return marks
        .source()
        .markLike(
            new Clause.Projection(
                written.distinct(), false, items, written.order(), written.skip(), written.limit()),
            written);
  }
}
