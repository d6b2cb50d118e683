package org.kithdb.internal.cypher.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.query.Changes;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.SummaryCounters;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;

/**
 * Random statements give the same answers as on Neo4j 5.
 *
 * <p>It runs only with {@code -Dcypher.neo4j=bolt://localhost:7687}, which names an empty database
 * that needs no login, and leaves it empty. {@code cypher.queries} and {@code cypher.seed} are as
 * in {@link DifferentialTest}.
 */
@EnabledIfSystemProperty(named = "cypher.neo4j", matches = ".+")
class Neo4jTest {
  private static final int ROUND = 200;
  private static final long SEED = Long.getLong("cypher.seed", 1);
  private static final int ROUNDS =
      Math.ceilDiv(Integer.getInteger("cypher.queries", ROUND), ROUND);

  private final Referee referee = new Referee();
  private final List<String> differences = new ArrayList<>();

  @TempDir Path folder;

  @Test
  void randomStatementsAgree() {
    try (Driver driver = GraphDatabase.driver(System.getProperty("cypher.neo4j"));
        Session neo4j = driver.session()) {
      assertThat(neo4j.run("MATCH (n) RETURN count(n)").single().get(0).asLong())
          .as("nodes in Neo4j's database, which must be empty")
          .isZero();
      for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
        try {
          round(neo4j, seed);
        } finally {
          neo4j.run("MATCH (n) DETACH DELETE n").consume();
          SampleGraph.TABLES.forEach(
              table -> neo4j.run("DROP INDEX ids" + table.label() + " IF EXISTS").consume());
        }
      }
    }
    assertThat(differences.size()).as("differences, which are printed above").isZero();
  }

  private void round(Session neo4j, long seed) {
    var dice = new Dice(seed, true);
    var graph = new SampleGraph(dice);
    for (SampleGraph.Table table : SampleGraph.TABLES) {
      neo4j.run("CREATE INDEX ids%1$s FOR (n:%1$s) ON (n.id)".formatted(table.label())).consume();
    }
    neo4j.run("CALL db.awaitIndexes()").consume();
    graph.create((text, parameters) -> neo4j.run(text, parameters).consume());

    GraphKind kind = dice.pick(GraphKind.values());
    referee.enter(seed, kind);
    var writes = new RandomWrite(graph, dice);
    try (Database kith = kind.create(graph, folder.resolve("graph" + seed))) {
      for (int i = 0; i < ROUND; i++) {
        if (i < ROUND / 2 || dice.chance(60)) {
          Query read = dice.chance(20) ? RandomRead.filter(dice) : RandomRead.write(graph, dice);
          kith.read(comparison(neo4j, read));
        } else if (!kith.write(comparison(neo4j, writes.next()))) {
          return; // The graphs may differ from here on.
        }
      }
      RandomWrite.DUMP.forEach(dump -> kith.read(comparison(neo4j, dump)));
    }
  }

  /** Runs the query on both, notes how they differ, and tells whether they agree. */
  private Function<ReadTx, Boolean> comparison(Session neo4j, Query query) {
    return tx -> {
      int before = differences.size();
      List<Answer> answers = referee.run(Variant.GENERATED, tx, query);
      for (int run = 0; run < answers.size() && differences.size() == before; run++) {
        var difference =
            answer(neo4j, query.text(), query.parameterSets().get(run))
                .difference(answers.get(run), query);
        if (difference.isPresent()) {
          differences.add(referee.report(Variant.GENERATED, tx, query, run, difference.get()));
          System.out.println(differences.getLast());
        }
      }
      return differences.size() == before;
    };
  }

  private static Answer answer(Session neo4j, String text, Map<String, Object> parameters) {
    try {
      Result result = neo4j.run(text, parameters);
      List<List<Object>> rows =
          result.list(row -> row.values().stream().map(value -> plain(value.asObject())).toList());
      return Answer.of(rows, changes(result.consume().counters()));
    } catch (Neo4jException e) {
      String kind =
          switch (e.code()) {
            case "Neo.ClientError.Statement.ArithmeticError" -> "ARITHMETIC";
            case "Neo.ClientError.Statement.TypeError" -> "TYPE";
            default -> e.code();
          };
      return Answer.failure(kind, e.getMessage());
    }
  }

  private static Object plain(Object value) {
    return switch (value) {
      case Node node -> {
        List<String> labels = new ArrayList<>();
        node.labels().forEach(labels::add);
        yield new NodeValue(0, labels, node.asMap());
      }
      case Relationship edge -> new EdgeValue(0, edge.type(), 0, 0, edge.asMap());
      case null, default -> value;
    };
  }

  private static Changes changes(SummaryCounters counters) {
    return new Changes(
        counters.nodesCreated(),
        counters.nodesDeleted(),
        counters.relationshipsCreated(),
        counters.relationshipsDeleted(),
        counters.propertiesSet(),
        counters.labelsAdded(),
        counters.labelsRemoved(),
        counters.indexesAdded(),
        counters.indexesRemoved(),
        counters.constraintsAdded(),
        counters.constraintsRemoved());
  }
}
