package org.kithdb.internal.server.bolt;

import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.spi.Cluster;

/** The addresses to which a driver sends its writes, its reads and its next request for these. */
record RoutingTable(
    List<String> routers, List<String> readers, List<String> writers, long seconds) {
  private static final long SINGLE_SECONDS = 300;

  /** Short, so that drivers soon use a member that has come back. */
  private static final long CLUSTER_SECONDS = 10;

  /** One server for every role. */
  static RoutingTable of(String address) {
    List<String> only = List.of(address);
    return new RoutingTable(only, only, only, SINGLE_SECONDS);
  }

  static RoutingTable of(Cluster cluster) {
    List<Cluster.Member> members = cluster.members();
    List<String> leader = addresses(members, role -> role == Cluster.State.LEADER);
    List<String> followers = addresses(members, role -> role == Cluster.State.FOLLOWER);
    return new RoutingTable(
        addresses(members, role -> role != Cluster.State.REFUSED),
        followers.isEmpty() ? leader : followers,
        leader,
        CLUSTER_SECONDS);
  }

  private static List<String> addresses(
      List<Cluster.Member> members, Predicate<Cluster.State> roles) {
    return members.stream()
        .filter(member -> roles.test(member.role()))
        .flatMap(member -> Stream.ofNullable(member.boltUrl()))
        .map(url -> URI.create(url).getAuthority())
        .toList();
  }

  /** {@code database} is null to leave a driver's default database unresolved. */
  Response response(@Nullable String database) {
    Map<String, Object> table = new HashMap<>();
    table.put("ttl", seconds);
    table.put(
        "servers", List.of(role("ROUTE", routers), role("READ", readers), role("WRITE", writers)));
    if (database != null) {
      table.put("db", database);
    }
    return Response.success(Map.of("rt", table));
  }

  private static Map<String, Object> role(String name, List<String> addresses) {
    return Map.of("role", name, "addresses", addresses);
  }
}
