package org.kithdb.acid.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.function.Uncheck;
import org.kithdb.Options;
import org.kithdb.internal.cluster.ClusterConfig;
import org.kithdb.internal.cluster.ClusterMember;
import org.kithdb.internal.cluster.EarlyAcknowledgement;
import org.kithdb.internal.cluster.Peer;
import org.kithdb.server.ServerOptions;

/** A member that takes many checkpoints, so that one which has been away needs a snapshot. */
final class MemberVictim {
  private MemberVictim() {}

  /**
   * Takes the folder, the name, the members, the ports for members, HTTP and Bolt, and whether to
   * acknowledge early. If it stops by itself, it prints why.
   */
  public static void main(String[] arguments) {
    if (Boolean.parseBoolean(arguments[6])) {
      EarlyAcknowledgement.turnOn();
    }
    Thread.startVirtualThread(
        () -> {
          // The input ends if the test dies first.
          var _ = Uncheck.get(System.in::readAllBytes);
          Runtime.getRuntime().halt(1);
        });
    try (var member =
        ClusterMember.start(
            Path.of(arguments[0]),
            Options.defaults().withCheckpointInterval(Duration.ofSeconds(2)),
            new ServerOptions()
                .port(Integer.parseInt(arguments[4]))
                .boltPort(Integer.parseInt(arguments[5])),
            new ClusterConfig(
                arguments[1],
                Peer.parseAll(arguments[2]),
                "localhost:" + arguments[3],
                null,
                null))) {
      System.out.println(member.halted().join());
    } catch (IOException | RuntimeException e) {
      System.out.println(e);
    }
    System.exit(1);
  }
}
