package org.kithdb.internal.cli.server;

import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cluster.ClusterConfig;
import org.kithdb.internal.cluster.ClusterMember;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves a database until the process is told to stop. */
@Command(
    name = "serve",
    description = "Serve a database over RPC, HTTP and Bolt, until SIGTERM or Ctrl-C.",
    footer = {
      "",
      "Examples:",
      "  kith serve db --port 8080",
      "  kith serve db --member a --cluster a=one:7700,b=two:7700,c=three:7700 --config server.yaml"
    })
public final class ServeCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "For RPC and HTTP. Default: 7474. 0 takes a free one.")
  private @Nullable Integer port;

  @Option(
      names = "--bolt-port",
      paramLabel = "PORT",
      converter = BoltPort.class,
      description =
          "For Bolt drivers. Default: 7687, or a free one with --port 0. 0 takes a free one, and off none.")
  private @Nullable String boltPort;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on. Default: localhost. Any other needs users.")
  private @Nullable String host;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of jars with more procedures.")
  private @Nullable Path plugins;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of settings, like config/server.yaml. Options win over it.")
  private @Nullable Path config;

  @Option(
      names = "--create",
      description = "Create an empty database if the folder has none, without asking.")
  private boolean creates;

  @Mixin private MemberOptions member;
  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() throws IOException, InterruptedException {
    require(
        !(creates && readOnly.isGiven()),
        "--create writes to the folder, so it cannot go with --read-only.");
    var inFile = new MemberOptions();
    ServerOptions options = options(inFile);
    Optional<ClusterConfig> cluster = member.over(inFile);
    if (cluster.isPresent()) {
      serveAsMember(options, cluster.get());
      return;
    }
    try (Database database = open(memory.applyTo(readOnly.options()));
        Server server = Server.start(database, options)) {
      CompletableFuture<?> stop = StopSignal.await();
      greet(server.url(), server.boltUrl().orElse(null));
      stop.join();
    }
  }

  private void serveAsMember(ServerOptions options, ClusterConfig cluster) throws IOException {
    require(
        !readOnly.isGiven(), "A member follows its cluster's writes, so it cannot be --read-only.");
    try (var running =
        ClusterMember.start(
            existing.folder(), memory.applyTo(readOnly.options()), options, cluster)) {
      CompletableFuture<?> stop = StopSignal.await();
      var _ = running.serving().thenAccept(self -> greet(self.url(), self.boltUrl()));
      if (CompletableFuture.anyOf(stop, running.halted()).join() instanceof KithException reason) {
        throw reason;
      }
    }
  }

  private void greet(@Nullable String url, @Nullable String boltUrl) {
    out().printf("Serving %s at %s%n", existing.folder(), url);
    if (boltUrl != null) {
      out().printf("Bolt drivers connect to %s%n", boltUrl);
    }
  }

  private Database open(Options options) {
    Path folder = existing.folder();
    if (readOnly.isGiven()) {
      return existing.open(options);
    }
    if (!Database.exists(folder) && !creates && !agreesToCreate(folder)) {
      throw new KithException(
          "%s holds no database. Check the path, or add --create to start with an empty one."
              .formatted(folder));
    }
    return ExistingDatabase.openOrCreate(folder, options);
  }

  /** The default is no, since the path may be mistyped. */
  @SuppressWarnings("SystemConsoleNull") // Java 25 gives null again where there is no terminal.
  private static boolean agreesToCreate(Path folder) {
    Console console = System.console();
    if (console == null || !console.isTerminal()) {
      return false;
    }
    String answer = console.readLine("%s holds no database. Create an empty one? [y/N] ", folder);
    return answer != null && answer.strip().matches("(?i)y(es)?");
  }

  private ServerOptions options(MemberOptions inFile) throws IOException {
    ServerOptions options = config == null ? new ServerOptions() : ConfigFile.read(config, inFile);
    if (host != null) {
      options.host(host);
    }
    if (port != null) {
      requireRange("--port", port, 0, 0xFFFF);
      options.port(port);
    }
    if (boltPort != null) {
      ConfigFile.boltPort(options, boltPort);
    }
    if (plugins != null) {
      options.plugins(plugins);
    }
    return options;
  }

  /** Refuses a bad value as a mistake of usage. */
  static final class BoltPort implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      ConfigFile.boltPort(new ServerOptions(), text);
      return text;
    }
  }
}
