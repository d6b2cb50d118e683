package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.openqa.selenium.Keys;

class LoginTest extends ConsoleFixture {
  private UsersFile users;

  @Override
  ServerOptions options() {
    users = UsersFile.of(folder);
    users.add("ann", Role.ADMIN, "sesame");
    users.add("bob", Role.READER, "barley");
    return new ServerOptions().users(users.path());
  }

  @Test
  void aLoginShowsItsUserAndRoleAndLoggingOutLeavesNothing() throws Exception {
    browser.open(server.url());
    logIn("ann", "wrong");
    assertThat(failure()).contains("password is wrong");
    browser.screenshot("login");

    logIn("ann", "sesame");
    assertThat(browser.find("#account").getText()).isEqualTo("ann (admin)");
    run("RETURN 'secret' AS word");
    browser.awaitText("1 row");
    browser.navigate().refresh();
    assertThat(statement()).contains("secret");
    var token = (String) browser.script("return sessionStorage.getItem('kith.token')");
    assertThat(statusOfSchema(token)).isEqualTo(200);

    browser.click("Log out");
    browser.find("#login");

    assertThat(statusOfSchema(token)).isEqualTo(401);
    assertThat(
            (String)
                browser.script(
                    "return JSON.stringify([localStorage, sessionStorage, document.cookie])"))
        .doesNotContain("secret", token);
  }

  @Test
  void aReaderIsOfferedNothingThatItMayNotDo() {
    browser.open(server.url() + "/#activity");
    logIn("bob", "barley");

    assertThat(browser.texts("nav a")).containsExactly("Query", "Schema", "Procedures");
    browser.awaitText("A user with the role writer can fill it.");
    run("CREATE ()");
    assertThat(failure()).contains("needs the role writer");
  }

  @Test
  void aLoginThatHasEndedLeadsBackToTheFormAndKeepsTheStatement() {
    browser.open(server.url());
    logIn("ann", "sesame");
    write("RETURN 'unfinished'");

    users.setPassword("ann", "other");
    var token = (String) browser.script("return sessionStorage.getItem('kith.token')");
    Eventually.holds("the login has ended", () -> statusOfSchema(token) == 401);
    browser.press(RUN);

    browser.awaitText("Your login has ended.");
    logIn("ann", "other");
    assertThat(statement()).isEqualTo("RETURN 'unfinished'");
  }

  @Test
  void anAdminSeesAnothersStatementAndEndsIt() throws Exception {
    try (Driver driver =
            GraphDatabase.driver(
                server.url().replace("http", "bolt"), AuthTokens.basic("bob", "barley"));
        var session = driver.session()) {
      String statement = QueryPageTest.ENDLESS + " // " + MARKUP;
      var running = CompletableFuture.runAsync(() -> session.run(statement).consume());
      browser.open(server.url() + "/#activity");
      logIn("ann", "sesame");

      browser.awaitText(MARKUP);
      assertThat(browser.texts("td")).contains("bob", statement);
      browser.screenshot("activity");
      browser.find("td button").click();

      assertThatThrownBy(running::join).hasMessageContaining("erminated");
      browser.awaitText("Nothing is running.");
    }
  }

  private static void logIn(String user, String password) {
    String all = Keys.chord(Keys.CONTROL, "a");
    browser.find("[name=user]").sendKeys(all, user);
    browser.find("[name=password]").sendKeys(all, password, Keys.ENTER);
  }

  private int statusOfSchema(String token) {
    var request =
        HttpRequest.newBuilder(URI.create(server.url() + "/v1/schema"))
            .header("Authorization", "Bearer " + token);
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client.sendAsync(request.build(), BodyHandlers.discarding()).join().statusCode();
    }
  }
}
