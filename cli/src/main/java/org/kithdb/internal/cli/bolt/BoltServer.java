package org.kithdb.internal.cli.bolt;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.LoginOption;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Config.TrustStrategy;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;

/** A server that speaks Bolt, and the login to it. Kith answers Bolt on its main port too. */
public final class BoltServer {
  private enum Tls {
    NONE,
    VERIFIED,
    UNVERIFIED
  }

  /** The driver takes a certificate to trust only beside a scheme that says nothing of TLS. */
  private record Scheme(String plain, Tls tls, int port) {}

  private static final int BOLT = ServerOptions.DEFAULT_BOLT_PORT;
  private static final int MAIN = ServerOptions.DEFAULT_PORT;
  private static final Map<String, Scheme> SCHEMES =
      Map.of(
          "bolt", new Scheme("bolt", Tls.NONE, BOLT),
          "bolt+s", new Scheme("bolt", Tls.VERIFIED, BOLT),
          "bolt+ssc", new Scheme("bolt", Tls.UNVERIFIED, BOLT),
          "neo4j", new Scheme("neo4j", Tls.NONE, BOLT),
          "neo4j+s", new Scheme("neo4j", Tls.VERIFIED, BOLT),
          "neo4j+ssc", new Scheme("neo4j", Tls.UNVERIFIED, BOLT),
          "kith", new Scheme("bolt", Tls.NONE, MAIN),
          "kiths", new Scheme("bolt", Tls.VERIFIED, MAIN),
          "http", new Scheme("bolt", Tls.NONE, MAIN),
          "https", new Scheme("bolt", Tls.VERIFIED, MAIN));

  private final URI url;
  private final Scheme scheme;
  private final LoginOption login;

  private BoltServer(URI url, Scheme scheme, LoginOption login) {
    this.url = url;
    this.scheme = scheme;
    this.login = login;
  }

  /** Reads a URL, and connects to nothing. A refusal leaves it out, as it might hold a password. */
  public static BoltServer at(
      String text, LoginOption login, Function<String, ? extends RuntimeException> refusal) {
    URI url = parse(text);
    Scheme scheme = url == null ? null : SCHEMES.get(url.getScheme());
    if (url == null || scheme == null) {
      throw refusal.apply(
          "A server's URL is kith://HOST:PORT, bolt://HOST:PORT or neo4j://HOST:PORT, with no user"
              + " or password in it. For TLS, write kiths, bolt+s or neo4j+s.");
    }
    if (login.trusted().isPresent() && scheme.tls != Tls.VERIFIED) {
      throw refusal.apply("--trust needs a URL that starts with kiths, https, bolt+s or neo4j+s.");
    }
    Optional<Path> unreadable = login.trusted().filter(file -> !Files.isReadable(file));
    if (unreadable.isPresent()) {
      throw new KithException(
          unreadable.get() + " cannot be read. Check the path and the permissions.");
    }
    return new BoltServer(url, scheme, login);
  }

  private static @Nullable URI parse(String text) {
    try {
      var url = new URI(text);
      boolean isBare =
          url.getScheme() != null
              && url.getHost() != null
              && url.getPort() <= 0xFFFF
              && url.getUserInfo() == null
              && text.matches("[^/]*//[^/?#]*/?");
      return isBare ? url : null;
    } catch (URISyntaxException _) {
      return null;
    }
  }

  /** Connects and logs in. The caller closes the driver. */
  public Driver connect() {
    AuthToken token =
        login
            .user()
            .map(user -> AuthTokens.basic(user, login.password()))
            .orElse(AuthTokens.none());
    Driver driver = null;
    try {
      driver = GraphDatabase.driver(scheme.plain + "://" + authority(), token, config());
      driver.verifyConnectivity();
      return driver;
    } catch (Neo4jException failure) {
      if (driver != null) {
        driver.close();
      }
      throw new KithException(explain(failure), failure);
    }
  }

  @SuppressWarnings("deprecation") // Its successor is the logging of the whole process.
  private Config config() {
    Config.ConfigBuilder config =
        Config.builder()
            .withLogging(Logging.none())
            .withTelemetryDisabled(true)
            .withAutoCommitRetriesDisabled(true)
            .withEventLoopThreads(1)
            // A connection that died while idle must not put the next write's outcome in doubt.
            .withConnectionLivenessCheckTimeout(1, SECONDS);
    return scheme.tls == Tls.NONE
        ? config.build()
        : config.withEncryption().withTrustStrategy(trust()).build();
  }

  private TrustStrategy trust() {
    if (scheme.tls == Tls.UNVERIFIED) {
      return TrustStrategy.trustAllCertificates().withoutHostnameVerification();
    }
    Optional<Path> trusted = login.trusted();
    return trusted.isPresent()
        ? TrustStrategy.trustCustomCertificateSignedBy(trusted.get().toFile())
        : TrustStrategy.trustSystemCertificates();
  }

  private String explain(Neo4jException failure) {
    if (failure instanceof AuthenticationException) {
      return login.user().isEmpty()
          ? this + " needs a login. Give --user NAME."
          : this + " refused the login. Check the user and the password.";
    }
    return "Cannot connect to %s (%s). Check the URL, whether it needs TLS, and that the server runs and serves Bolt."
        .formatted(this, DriverFailures.rootCause(failure));
  }

  private String authority() {
    return url.getHost() + ":" + (url.getPort() < 0 ? scheme.port : url.getPort());
  }

  /** Its URL, with the port. */
  @Override
  public String toString() {
    return url.getScheme() + "://" + authority();
  }
}
