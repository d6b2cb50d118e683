package org.kithdb.internal.cli.cypher;

import org.junit.jupiter.api.AutoClose;
import org.kithdb.internal.cli.ServedGraph;
import org.kithdb.internal.cli.bolt.BoltServer;
import org.kithdb.internal.cli.command.LoginOption;
import org.kithdb.procedure.Procedure;
import org.kithdb.server.ServerOptions;

/** A shell on a server does all that one on a folder does. */
class RemoteShellTest extends ShellTest {
  @AutoClose private ServedGraph served;

  @Override
  Session newSession(Procedure<?, ?> procedure) {
    served = new ServedGraph(new ServerOptions().procedure(procedure));
    return new RemoteSession(
        BoltServer.at(served.url(), new LoginOption(), IllegalArgumentException::new), null);
  }
}
