package org.kithdb.internal.cli.server;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.cluster.ClusterConfig;
import org.kithdb.internal.cluster.MutualTls;
import org.kithdb.internal.cluster.Peer;
import picocli.CommandLine.Option;

/** What makes a server a member of a cluster. An option wins over the configuration file. */
final class MemberOptions {
  @Option(names = "--member", paramLabel = "NAME", description = "Be this member of a cluster.")
  @Nullable String member;

  @Option(
      names = "--cluster",
      paramLabel = "NAME=HOST:PORT,...",
      description = "The members, this one too, and where they reach each other.")
  @Nullable String cluster;

  @Nullable String listen;
  @Nullable String advertisedHost;
  @Nullable MutualTls tls;

  /** The settings of a member, or none for a single server. */
  Optional<ClusterConfig> over(MemberOptions file) {
    String name = member != null ? member : file.member;
    String members = cluster != null ? cluster : file.cluster;
    if (name != null && members != null) {
      return Optional.of(
          new ClusterConfig(
              name, Peer.parseAll(members), file.listen, file.advertisedHost, file.tls));
    }
    if (Stream.of(name, members, file.listen, file.advertisedHost, file.tls)
        .anyMatch(Objects::nonNull)) {
      throw new KithException(
          "A member of a cluster needs both --member and --cluster, or those two settings.");
    }
    return Optional.empty();
  }
}
