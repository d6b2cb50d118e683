package org.kithdb.cli.server;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.cli.ExistingDatabase;
import org.kithdb.cli.KithCommand;
import org.kithdb.cli.MemoryLimitOption;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves a database until the process is told to stop. */
@Command(
    name = "serve",
    description = "Serve a database over RPC and HTTP, until SIGTERM or Ctrl-C.",
    footer = {"", "Example: kith serve db --port 8080"})
public final class ServeCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Option(names = "--port", paramLabel = "P", description = "Default: 7474. 0 takes a free one.")
  private @Nullable Integer port;

  @Option(
      names = "--host",
      paramLabel = "H",
      description = "The address to listen on. Default: localhost. Any other needs users.")
  private @Nullable String host;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars with more procedures.")
  private @Nullable Path plugins;

  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() {
    ServerOptions options = options();
    var signal = new StopSignal();
    int status = 1;
    try {
      serve(options, signal);
      status = 0;
    } finally {
      signal.finish(status);
    }
  }

  private void serve(ServerOptions options, StopSignal signal) {
    try (Database database = existing.open(memory.applyTo(Options.defaults()));
        Server server = Server.start(database, options)) {
      out().printf("Serving %s at %s%n", existing.folder(), server.url());
      signal.await();
    }
  }

  private ServerOptions options() {
    var options = new ServerOptions();
    if (host != null) {
      options.host(host);
    }
    if (port != null) {
      options.port(port);
    }
    if (plugins != null) {
      options.plugins(plugins);
    }
    return options;
  }
}
