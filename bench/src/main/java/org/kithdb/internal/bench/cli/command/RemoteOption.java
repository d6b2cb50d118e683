package org.kithdb.internal.bench.cli.command;

import java.io.PrintWriter;
import java.util.function.Consumer;
import org.kithdb.internal.bench.RemoteTarget;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.cli.command.ServerOption;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Lets a command change a server's database, loaded from DATA, in place of a scratch one. */
public final class RemoteOption {
  /** For a command's help. */
  public static final String HELP =
      "With --url it changes the server's database, which must be freshly loaded from DATA.";

  @Mixin private ServerOption server;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** Whether there is a {@code --url}. */
  public boolean isGiven() {
    return server.isGiven();
  }

  /** Connects, and has {@code requireFresh} refuse a database that was already updated. */
  public RemoteTarget connect(Consumer<Target> requireFresh) {
    var target = new RemoteTarget(server.url(), server.options());
    try {
      requireFresh.accept(target);
    } catch (RuntimeException e) {
      target.close();
      throw e;
    }
    PrintWriter out = command.commandLine().getOut();
    out.println("This run changes the server's database. Load it anew before another.");
    out.flush();
    return target;
  }
}
