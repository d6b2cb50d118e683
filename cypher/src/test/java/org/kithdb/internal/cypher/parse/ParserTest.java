package org.kithdb.internal.cypher.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.SchemaCommand.Subject;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Index;
import org.kithdb.schema.Unique;

class ParserTest {
  private static List<Clause> clauses(String text) {
    return Parser.parse(text).query().branches().getFirst();
  }

  private static Clause.Item item(String text) {
    return ((Clause.Return) clauses("RETURN " + text).getFirst()).projection().items().getFirst();
  }

  static Expr expression(String text) {
    return item(text).value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      a OR b XOR c AND NOT d = e => a OR (b XOR (c AND (NOT (d = e))))
      a = b IN c + d * e ^ -f.g => a = (b IN (c + (d * (e ^ (-(f.g))))))
      a - b - c / d % e => (a - b) - ((c / d) % e)
      -a ^ b ^ c => ((-a) ^ b) ^ c
      a IN b IS NULL = c => ((a IN b) IS NULL) = c
      a IS NULL IN b => (a IS NULL) IN b
      a < b <= c <> d => a < b AND b <= c AND c <> d
      (a)--(1) => a - (-(1))
      (a)<-(b) => a < (-b)
      (a)-[1][0] => a - ([1][0])
      (a)-->(b) - 1 => ((a)-->(b)) - 1
      [a IN b, c] => [(a IN b), c]
      [(a)-->(b)] => [((a)-->(b))]
      n {.a, b, c: 1} => n {a: n.a, b: b, c: 1}
      EXISTS { (a)--(b) WHERE c } => EXISTS { MATCH (a)--(b) WHERE c }
      a /* b **/ . `c` // d => a.c
      a IS A&B => a:A:B
      a:A|B&!!C => a:A|(B&C)
      a + b :: INT = c => ((a + b) IS TYPED SIGNED INTEGER) = c
      a || b + c => (a || b) + c
      any < b => (any) < b
      count(ALL a.b) => count(a.b)
      f(all - 1) => f((all) - 1)
      [x IN a WHERE x:A | NOT x:B|C] => [x IN a WHERE (x:A) | (NOT x:B|C)]
      [x IN a WHERE x:A|B | x.c] => [x IN a WHERE (x:A|B) | x.c]
      [x IN a WHERE x:A | x:B|C] => [x IN a WHERE (x:A) | (x:B|C)]
      reduce(s = 0, x IN a | x :: INT | FLOAT) => reduce(s = 0, x IN a | (x :: INT | FLOAT))
      COUNT { (a)-[r]->+(b) } => COUNT { (a) (()-[r]->()){1,} (b) }
      COUNT { ALL SHORTEST (a)--*(b) } => COUNT { SHORTEST 1 PATH GROUP (a)--{,}(b) }
      """)
  void shortFormsMeanTheirLongOnes(String brief, String spelt) {
    assertThat(expression(brief)).isEqualTo(expression(spelt));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      (a)--(b) => PatternTest
      (a:A {k: [1, 2]})<-[:R|S*]-()-->(:B $p) => PatternTest
      shortestPath((a)-[*]-(b)) => PatternTest
      [x IN xs] => Comprehension
      [x IN xs WHERE x:A | f(x, 1)] => Comprehension
      [p = (a)-[:R|S]->(b) WHERE b.c | p] => PatternComprehension
      count { (a)--() } => Nested
      count(*) => Invocation
      a.b.c(1) => Invocation
      a.b.c => Lookup
      (a:A) => HasLabels
      (a {.b}) => MapProjection
      a[1..] => Slice
      """)
  void formsThatBeginAlikeAreToldApart(String text, String kind) {
    assertThat(expression(text).getClass().getSimpleName()).isEqualTo(kind);
  }

  static Stream<Arguments> literals() {
    return Stream.of(
        Arguments.of("-9223372036854775808", Long.MIN_VALUE),
        Arguments.of("0x1aF", 431L),
        Arguments.of("-0o17", -15L),
        Arguments.of("-.5e1", -5.0),
        Arguments.of("1E-2", 0.01),
        Arguments.of("TrUe", true),
        Arguments.of("null", null),
        Arguments.of("'\\t\\'\\\\\\u00e9\\U0001F600'", "\t'\\é😀"),
        Arguments.of("\"\\d+\\.\"", "\\d+\\."));
  }

  @ParameterizedTest
  @MethodSource("literals")
  void literalsHaveTheirValues(String text, Object value) {
    assertThat(expression(text)).isEqualTo(new Expr.Literal(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "end",
        "order",
        "limit",
        "count",
        "all",
        "index",
        "call",
        "key",
        "node",
        "rel",
        "text",
        "typed",
        "path",
        "list",
        "time",
        "offset",
        "collect",
        "use",
        "finish",
        "shortest",
        "group",
        "größe",
        "名前",
        "𝒳",
        "_a$"
      })
  void softKeywordsAndUnicodeWordsAreVariables(String name) {
    var with =
        (Clause.With)
            clauses(
                    "WITH x AS x ORDER BY x DESC LIMIT 1 RETURN CASE x WHEN x THEN x END"
                        .replace("x", name))
                .getFirst();
    assertThat(with.projection().items())
        .containsExactly(new Clause.Item(new Expr.Name(name), new Expr.Name(name), name));
  }

  @Test
  void anyWordIsALabelATypeOrAKey() {
    PathPattern pattern =
        ((Clause.Match) clauses("MATCH (:Match:`a``b` {null: 1})<-[:IN|:SET*2..]-()").getFirst())
            .patterns()
            .getFirst();
    assertThat(pattern.nodes().getFirst().labels())
        .isEqualTo(
            new LabelExpression.And(
                List.of(new LabelExpression.Named("Match"), new LabelExpression.Named("a`b"))));
    var types =
        new LabelExpression.Or(
            List.of(new LabelExpression.Named("IN"), new LabelExpression.Named("SET")));
    assertThat(pattern.connections())
        .containsExactly(
            new PathPattern.EdgePattern(
                null, types, Direction.IN, new Length(2, Length.UNBOUNDED), null, null));
  }

  @Test
  void placesAndColumnNamesSurviveCharactersOutsideTheBasicPlane() {
    assertThat(item("'😀'  +  a /* c */").text()).isEqualTo("'😀'  +  a");
    Parsed parsed = Parser.parse("EXPLAIN\nUNWIND '😀😀' AS x;");
    var unwind = (Clause.Unwind) parsed.query().branches().getFirst().getFirst();
    QueryException error = parsed.source().error(QueryException.Kind.SYNTAX, "", unwind.item(), "");
    assertThat(List.of(error.line(), error.column())).containsExactly(2, 16);
    assertThat(parsed.mode()).isEqualTo(Parsed.Mode.EXPLAIN);
  }

  static Stream<Arguments> commands() {
    return Stream.of(
        Arguments.of(
            "CREATE INDEX FOR (n:L) ON (n.p)",
            new SchemaCommand.Create(new Index("L", "p"), false)),
        Arguments.of(
            "CREATE RANGE INDEX i IF NOT EXISTS FOR (n:L) ON n.p",
            new SchemaCommand.Create(new Index("L", "p"), true)),
        Arguments.of("CREATE INDEX ON :L(p)", new SchemaCommand.Create(new Index("L", "p"), false)),
        Arguments.of(
            "CREATE CONSTRAINT IF NOT EXISTS FOR (n:L) REQUIRE n.p IS UNIQUE",
            new SchemaCommand.Create(new Unique("L", "p"), true)),
        Arguments.of(
            "CREATE CONSTRAINT c ON (n:L) ASSERT (n.p) IS UNIQUE",
            new SchemaCommand.Create(new Unique("L", "p"), false)),
        Arguments.of(
            "DROP CONSTRAINT c IF EXISTS", new SchemaCommand.DropByName(Subject.CONSTRAINT, true)),
        Arguments.of("DROP INDEX ON :L(p)", new SchemaCommand.DropOn(new Index("L", "p"))),
        Arguments.of(
            "DROP CONSTRAINT ON (n:L) ASSERT n.p IS UNIQUE",
            new SchemaCommand.DropOn(new Unique("L", "p"))),
        Arguments.of(
            "create fulltext index $name FOR ()-[r:A|B]-() ON EACH [r.p, r.q] OPTIONS {};",
            new SchemaCommand.CreateSearchIndex(
                true, true, List.of("A", "B"), List.of("p", "q"), false)));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void commandsAreReadInTheOldAndTheNewForm(String text, SchemaCommand command) {
    assertThat(Parser.parse(text).command()).isEqualTo(command);
  }
}
