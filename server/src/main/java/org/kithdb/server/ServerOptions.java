package org.kithdb.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.server.spi.HeapShare;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.spi.ServerConfig;
import org.kithdb.internal.server.spi.TlsFiles;
import org.kithdb.procedure.Procedure;

/** How a {@link Server} runs. It takes the values that hold when it starts. */
public final class ServerOptions {
  /** The port of RPC and HTTP, unless another is set. */
  public static final int DEFAULT_PORT = 7474;

  /** The port of Bolt, unless another is set. */
  public static final int DEFAULT_BOLT_PORT = 7687;

  private String host = "localhost";
  private int port = DEFAULT_PORT;
  private boolean bolt = true;
  private @Nullable Integer boltPort;
  private @Nullable Path plugins;
  private @Nullable Path backups;
  private @Nullable Path imports;
  private final List<String> importHosts = new ArrayList<>();
  private @Nullable Path users;
  private @Nullable TlsFiles tls;
  private final List<Procedure<?, ?>> procedures = new ArrayList<>();
  private int requestBytes = HeapShare.of(16, 16 << 20);
  private int resultBytes = HeapShare.of(8, 64 << 20);
  private @Nullable Long bufferBytes;
  private long queryBytes = QueryOptions.defaults().memoryLimit();
  private int connections = 4096;
  private int callsInFlight = 16_384;
  private int transactions = 256;
  private Duration queryTime = Duration.ofMinutes(1);
  private Duration transactionTime = Duration.ofMinutes(1);
  private Duration stallTime = Duration.ofSeconds(30);

  /** Starts from the defaults. */
  public ServerOptions() {}

  /** The address to listen on; by default loopback, the only one allowed without users. */
  public ServerOptions host(String name) {
    host = name;
    return this;
  }

  /** The port, or 0 for any free one. */
  public ServerOptions port(int number) {
    port = number;
    return this;
  }

  /** Bolt's port, or 0 for any free one. By default 7687, or a free one if {@link #port} is 0. */
  public ServerOptions boltPort(int number) {
    bolt = true;
    boltPort = number;
    return this;
  }

  /** Turns Bolt off. */
  public ServerOptions withoutBolt() {
    bolt = false;
    return this;
  }

  /**
   * Takes the users from this file, and not from the one that {@code kith user} keeps in the
   * database's folder. It need not exist yet. The server follows its changes.
   */
  public ServerOptions users(Path file) {
    users = file;
    return this;
  }

  /** Requires TLS, with a certificate chain and its unencrypted PKCS #8 key, both in PEM. */
  public ServerOptions tls(Path certificate, Path key) {
    tls = new TlsFiles(certificate, key);
    return this;
  }

  /** A folder of jars with more procedures. */
  public ServerOptions plugins(Path folder) {
    plugins = folder;
    return this;
  }

  /** The folder under which an admin may take backups. */
  public ServerOptions backups(Path folder) {
    backups = folder;
    return this;
  }

  /** The folder whose files {@code LOAD CSV} may read; by default none. */
  public ServerOptions imports(Path folder) {
    imports = folder;
    return this;
  }

  /** Lets {@code LOAD CSV} read the URLs of a host, such as {@code example.org:8080}. */
  public ServerOptions importHost(String host) {
    importHosts.add(host);
    return this;
  }

  /** Serves a procedure beside those that the class path provides. */
  public ServerOptions procedure(Procedure<?, ?> procedure) {
    procedures.add(procedure);
    return this;
  }

  /** The largest request; by default 16 MiB, or a sixteenth of the heap if that is less. */
  public ServerOptions requestBytes(int most) {
    requestBytes = most;
    return this;
  }

  /**
   * The largest result of a write or a procedure, and the largest row of a Cypher read, whose rows
   * stream; by default 64 MiB, or an eighth of the heap if that is less.
   */
  public ServerOptions resultBytes(int most) {
    resultBytes = most;
    return this;
  }

  /**
   * The memory for all large requests and results in transit; by default 512 MiB, or a quarter of
   * the heap if that is less, but enough for the largest of either.
   */
  public ServerOptions bufferBytes(long most) {
    bufferBytes = most;
    return this;
  }

  /** About the most memory that one Cypher statement may hold; by default a quarter of the heap. */
  public ServerOptions queryBytes(long most) {
    queryBytes = most;
    return this;
  }

  /** The most connections; by default 4,096. */
  public ServerOptions connections(int most) {
    connections = most;
    return this;
  }

  /** The most calls that run or wait; by default 16,384. */
  public ServerOptions callsInFlight(int most) {
    callsInFlight = most;
    return this;
  }

  /** The most open transactions, and the most reads that stream outside them; by default 256. */
  public ServerOptions transactions(int most) {
    transactions = most;
    return this;
  }

  /** The longest that a call may wait and run; by default a minute. */
  public ServerOptions queryTime(Duration most) {
    queryTime = most;
    return this;
  }

  /** The longest that a transaction may stay open; by default a minute. */
  public ServerOptions transactionTime(Duration most) {
    transactionTime = most;
    return this;
  }

  /** How long a client may leave a request half sent, or results unread; by default 30 seconds. */
  public ServerOptions stallTime(Duration most) {
    stallTime = most;
    return this;
  }

  /** Refuses limits that do not fit together, as starting a server would. */
  public ServerOptions check() {
    var _ = limits();
    return this;
  }

  ServerConfig config() {
    return new ServerConfig(
        host,
        port,
        bolt ? boltPortOrDefault() : null,
        plugins,
        backups,
        imports,
        List.copyOf(importHosts),
        users,
        tls,
        List.copyOf(procedures),
        limits());
  }

  private int boltPortOrDefault() {
    return Objects.requireNonNullElse(boltPort, port == 0 ? 0 : DEFAULT_BOLT_PORT);
  }

  Limits limits() {
    return new Limits(
        requestBytes,
        resultBytes,
        bufferBytes != null
            ? bufferBytes
            : Math.max(HeapShare.of(4, 512 << 20), Math.max(requestBytes, resultBytes)),
        queryBytes,
        connections,
        callsInFlight,
        transactions,
        queryTime,
        transactionTime,
        stallTime);
  }
}
