package org.kithdb.internal.cli;

import java.util.List;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** A graph in memory, served on free ports of loopback. */
public final class ServedGraph implements AutoCloseable {
  public final Database database = Database.inMemory();
  public final Server server;

  public ServedGraph() {
    this(new ServerOptions());
  }

  public ServedGraph(ServerOptions options) {
    server = Server.start(database, options.port(0));
  }

  /** The main port, as a user of the other commands writes it. */
  public String url() {
    return server.url().replace("http", "kith");
  }

  public String boltUrl() {
    return server.boltUrl().orElseThrow();
  }

  /** Runs a statement beside the server, and returns its rows. */
  public List<List<Object>> run(String statement) {
    return database.write(tx -> tx.query(statement)).rows();
  }

  @Override
  public void close() {
    server.close();
    database.close();
  }
}
