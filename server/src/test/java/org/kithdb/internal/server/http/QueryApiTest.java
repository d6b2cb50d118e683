package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;

/** JSON is written here with backticks for its double quotes. */
@Timeout(60)
class QueryApiTest {
  private static final String QUERY = "/db/neo4j/query/v2";
  private static final String TX = QUERY + "/tx";
  private static final String TYPED = "application/vnd.neo4j.query";
  private static final String COUNT = "MATCH (i:Item) RETURN count(i)";

  private Web web = new Web(new ServerOptions());

  @AfterEach
  void nothingIsLeftBehind() {
    try (Web last = web) {
      Eventually.holdsNothing(last.served);
    }
  }

  @Test
  void answerHasDataCountersAndABookmark() throws Exception {
    HttpResponse<String> response =
        post(
            QUERY,
            "{`statement`: `CREATE (:A {x: $x})-[:TO]->() RETURN $x AS x`, `parameters`: {`x`: 7}, `includeCounters`: true, `bookmarks`: [`any`]}");
    assertThat(response.statusCode()).isEqualTo(202);
    assertThat(ticks(response.body()))
        .startsWith(
            "{`data`:{`fields`:[`x`],`values`:[[7]]},`counters`:{`containsUpdates`:true,`nodesCreated`:2,")
        .contains("`relationshipsCreated`:1", "`indexesAdded`:0")
        .endsWith("`bookmarks`:[`kith`]}");
    JsonNode explained = json(run(QUERY, "EXPLAIN MATCH (n:Iten) RETURN n"));
    assertThat(explained.at("/notifications/0/category").asText()).isEqualTo("UNRECOGNIZED");
    assertThat(explained.at("/queryPlan/operatorType").asText()).isNotEmpty();
    assertThat(
            json(run(QUERY, "PROFILE MATCH (n) RETURN n")).at("/profiledQueryPlan/records").asInt())
        .isEqualTo(2);
    assertThat(
            json(web.get("/openapi.json")).get("paths").has("/db/{databaseName}/query/v2/tx/{id}"))
        .isTrue();
  }

  @Test
  void valuesHaveTheirPlainAndTypedForms() throws Exception {
    String forms =
        """
        null | Null | null | null
        9007199254740993 | Integer | `9007199254740993` | 9007199254740993
        0.0 / 0 | Float | `NaN` | `NaN`
        [true] | List | [{`$type`:`Boolean`,`_value`:true}] | [true]
        {a: 'b'} | Map | {`a`:{`$type`:`String`,`_value`:`b`}} | {`a`:`b`}
        date('2020-01-02') | Date | `2020-01-02` | `2020-01-02`
        localtime('12:00') | LocalTime | `12:00:00` | `12:00:00`
        time('12:00+01:00') | Time | `12:00:00+01:00` | `12:00:00+01:00`
        localdatetime('2020-01-02T12:00') | LocalDateTime | `2020-01-02T12:00:00` | `2020-01-02T12:00:00`
        datetime('2020-01-02T12:00Z') | OffsetDateTime | `2020-01-02T12:00:00Z` | `2020-01-02T12:00:00Z`
        datetime('2020-01-02T12:00:01.12[Europe/Paris]') | ZonedDateTime | `2020-01-02T12:00:01.12+01:00[Europe/Paris]` | `2020-01-02T12:00:01.12+01:00`
        duration('P14M2DT3.5S') | Duration | `P1Y2M2DT3.5S` | `P1Y2M2DT3.5S`
        point({longitude: 1, latitude: 2, height: 3}) | Point | `SRID=4979;POINT Z (1.0 2.0 3.0)` | `SRID=4979;POINT Z (1.0 2.0 3.0)`
        """;
    for (String line : forms.lines().toList()) {
      String[] form = line.split(" \\| ", -1);
      String typed = "{`$type`:`%s`,`_value`:%s}".formatted(form[1], form[2]);
      assertThat(ticks(run(QUERY, "RETURN " + form[0]).body())).contains("[[" + form[3] + "]]");
      HttpResponse<String> both =
          typed(
              "{`statement`: `RETURN %s AS made, $v AS sent`, `parameters`: {`v`: %s}}"
                  .formatted(form[0], typed));
      assertThat(ticks(both.body())).contains("[[" + typed + "," + typed + "]]");
      assertThat(both.headers().firstValue("Content-Type")).hasValue(TYPED);
    }
  }

  @Test
  void pathAlternatesNodesAndRelationships() throws Exception {
    String create = "CREATE p = (a:A {x: 1})<-[:TO]-() RETURN p, elementId(a)";
    JsonNode row = json(run(QUERY, create)).at("/data/values/0");
    assertThat(row.get(0)).hasSize(3);
    assertThat(ticks(row.at("/0/0").toString()))
        .isEqualTo("{`elementId`:`%s`,`labels`:[`A`],`properties`:{`x`:1}}", row.get(1).asText());
    assertThat(row.at("/0/1/endNodeElementId")).isEqualTo(row.get(1));
    row = json(typed("{`statement`: `%s`}".formatted(create))).at("/data/values/0");
    assertThat(row.at("/0/_value/1/_value/_end_node_element_id")).isEqualTo(row.at("/1/_value"));
    assertThat(row.at("/0/_value/0/_value/_properties/x/$type").asText()).isEqualTo("Integer");
  }

  @Test
  void failuresHaveNeo4jsStatusesAndChangeNothing() throws Exception {
    String create = "CREATE (:Item {id: 1})";
    assertFails(run(QUERY, "RETRUN 1"), 400, "Statement.SyntaxError");
    assertFails(run(QUERY, create + " " + create), 400, "Schema.ConstraintValidationFailed");
    assertFails(run("/db/films/query/v2", create), 404, "Database.DatabaseNotFound");
    assertFails(run("/db/system/query/v2", create), 400, "Statement.SemanticError");
    assertFails(run("/db/system/query/v2/tx", COUNT), 400, "Statement.SemanticError");
    assertFails(run("/db/neo4j/tx/commit", create), 404, "Request.Invalid");
    assertFails(web.get(QUERY), 405, "Request.Invalid");
    String body = "{`statement`: `" + create + "`, %s}";
    assertFails(post(QUERY, body.formatted("`accessMode`: `read`")), 400, "Statement.AccessMode");
    assertFails(
        post(QUERY, body.formatted("`impersonatedUser`: `ann`")), 403, "Security.Forbidden");
    for (String bad :
        List.of(
            "`parameter`: {}",
            "`parameters`: []",
            "`accessMode`: `x`",
            "`maxExecutionTime`: -1",
            "")) {
      assertFails(post(QUERY, body.formatted(bad)), 400, "Request.Invalid");
    }
    assertFails(post(QUERY, "{}"), 400, "Request.Invalid");
    assertFails(typed(body.formatted("`parameters`: {`x`: 1}")), 400, "Request.Invalid");
    String sound = body.formatted("`bookmarks`: []").replace('`', '"');
    assertFails(
        web.send("POST", QUERY, sound, "Content-Type", "text/plain"), 415, "Request.Invalid");
    assertFails(
        web.send("POST", QUERY, sound, "Content-Type", TYPED, "Origin", "http://other.example"),
        403,
        "Security.Forbidden");
    assertThat(items()).isZero();
  }

  @Test
  void largeReadStreamsAndTellsOfALateFailureBesideItsData() throws Exception {
    String rows = "UNWIND range(1, 200000) AS i RETURN i";
    assertThat(json(run(QUERY, rows)).at("/data/values")).hasSize(200_000);
    HttpResponse<String> broken = run(QUERY, rows + ", 1 / (200000 - i)");
    assertFails(broken, 202, "Statement.ArithmeticError");
    assertThat(json(broken).at("/data/values/0/0").asInt()).isEqualTo(1);
    assertThat(json(broken).has("bookmarks")).isFalse();
  }

  @Test
  void transactionShowsItsWritesOnlyOnceItCommits() throws Exception {
    String tx = begin("CREATE (:Item {id: 1})");
    assertThat(json(run(tx, COUNT)).at("/data/values/0/0").asInt()).isEqualTo(1);
    assertThat(json(post(tx, "")).at("/transaction/expires").asText()).endsWith("Z");
    assertThat(items()).isZero();
    assertThat(json(run(tx + "/commit", "CREATE (:Item {id: 2})")).has("bookmarks")).isTrue();
    assertThat(items()).isEqualTo(2);
    assertFails(post(tx + "/commit", ""), 404, "Request.Invalid");
  }

  @Test
  void transactionIsUndoneByARollbackOrAnyFailure() throws Exception {
    String create = "CREATE (:Item {id: 1})";
    String tx = begin(create);
    assertThat(web.send("DELETE", tx, "", "Accept", "*/*").statusCode()).isEqualTo(200);
    assertFails(run(tx, COUNT), 404, "Request.Invalid");
    for (String body : List.of("{`statement`: `oops`}", "{")) {
      tx = begin(create);
      assertThat(post(tx, body).statusCode()).isEqualTo(400);
      assertFails(post(tx + "/commit", ""), 404, "Request.Invalid");
    }
    assertFails(run(begin(create) + "/commit", create), 400, "Schema.ConstraintValidationFailed");
    assertThat(items()).isZero();
  }

  @Test
  void transactionWritesOnlyIfItsReadsStillHold() throws Exception {
    String stale = begin(COUNT);
    String sound = begin("MATCH (o:Other) RETURN count(o)");
    run(QUERY, "CREATE (:Item {id: 1})");
    assertThat(run(stale, "CREATE (:Item {id: 2})").body()).contains("Transaction.Outdated");
    assertThat(run(sound + "/commit", "CREATE (:Item {id: 3})").statusCode()).isEqualTo(202);
    assertThat(items()).isEqualTo(2);
  }

  @Test
  void forgottenTransactionExpires() throws Exception {
    String tx = TX + "/" + json(post(TX, "{`maxExecutionTime`: 1}")).at("/transaction/id").asText();
    Eventually.holdsNothing(web.served);
    assertThat(post(tx + "/commit", "").statusCode()).isIn(400, 404);
  }

  @Test
  void keyedWriteRunsOnceEvenIfItFailedAfterSomeBatches() throws Exception {
    String once = "{\"statement\": \"CREATE (:A)\"}";
    String batches =
        "{\"statement\": \"UNWIND [1, 0] AS i CALL { WITH i CREATE (:A {x: 1 / i}) } IN TRANSACTIONS OF 1 ROW\"}";
    for (int again = 0; again < 2; again++) {
      assertThat(web.post(QUERY, once, "once").statusCode()).isEqualTo(202);
      assertFails(web.post(QUERY, batches, "batches"), 400, "Statement.ArithmeticError");
    }
    assertThat(run(QUERY, "MATCH (a:A) RETURN count(a)").body()).contains("[[2]]");
    assertThat(web.post(TX, batches).body())
        .contains("TransactionStartFailed", "in an implicit transaction");
  }

  @Test
  void readModeHoldsForALaterRequestOfATransaction() throws Exception {
    String write = "{`statement`: `CREATE (:Item {id: 1})`, `accessMode`: `READ`}";
    assertThat(post(begin("RETURN 1") + "/commit", write).body()).contains("AccessMode");
    assertThat(items()).isZero();
  }

  @Test
  void usersHaveTheirRolesAndTheirOwnTransactions(@TempDir Path folder) throws Exception {
    var users = new UsersFile(folder.resolve("users"));
    users.add("ann", Role.READER, "sesame");
    users.add("bob", Role.WRITER, "secret");
    web.close();
    web = new Web(new ServerOptions().users(users.path()).requestBytes(1024));
    assertFails(run(QUERY, COUNT), 401, "Security.Unauthorized");
    web.as("bob", "secret");
    assertFails(run(QUERY, " ".repeat(2000)), 413, "Request.Invalid");
    String tx = begin("CREATE (:Item {id: 1})");
    web.as("ann", "sesame");
    assertThat(ticks(run("/db/system/query/v2", "SHOW CURRENT USER").body()))
        .contains("[[`ann`,[`reader`]");
    assertFails(run(QUERY, "CREATE ()"), 403, "Security.Forbidden");
    assertFails(run(TX, "CREATE ()"), 403, "Security.Forbidden");
    assertFails(post(tx + "/commit", ""), 404, "Request.Invalid");
    web.as("bob", "secret");
    assertThat(ticks(post(tx + "/commit", "").body())).isEqualTo("{`bookmarks`:[`kith`]}");
  }

  @Test
  void rootDescribesTheServerToThoseThatAskForJson() throws Exception {
    JsonNode facts = json(web.send("GET", "/", "", "Accept", "application/json"));
    assertThat(facts.get("neo4j_version").asText()).isEqualTo("5.26.0");
    assertThat(facts.has("kith_version")).isTrue();
    assertThat(web.served.server.boltUrl()).hasValue(facts.get("bolt_direct").asText());
    assertThat(web.get("/").body()).contains("<html");
  }

  private String begin(String statement) throws Exception {
    return TX + "/" + json(run(TX, statement)).get("transaction").get("id").asText();
  }

  private int items() throws Exception {
    return json(run(QUERY, COUNT)).get("data").at("/values/0/0").asInt();
  }

  private HttpResponse<String> run(String path, String statement) throws Exception {
    return post(path, "{`statement`: `" + statement + "`}");
  }

  private HttpResponse<String> post(String path, String body) throws Exception {
    return web.post(path, body.replace('`', '"'));
  }

  private HttpResponse<String> typed(String body) throws Exception {
    return web.send("POST", QUERY, body.replace('`', '"'), "Content-Type", TYPED, "Accept", TYPED);
  }

  private static String ticks(String json) {
    return json.replace('"', '`');
  }

  private static void assertFails(HttpResponse<String> response, int status, String code)
      throws Exception {
    assertThat(response.statusCode()).as("%.300s", response.body()).isEqualTo(status);
    assertThat(json(response).at("/errors/0/code").asText()).isEqualTo("Neo.ClientError." + code);
  }
}
