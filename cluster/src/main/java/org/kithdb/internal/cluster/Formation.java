package org.kithdb.internal.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.ratis.protocol.RaftGroupId;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Watermarks;
import org.kithdb.internal.cluster.MemberFolder.Identity;
import org.kithdb.internal.cluster.MemberFolder.Stage;
import org.kithdb.internal.engine.Replica;
import org.kithdb.internal.server.auth.UsersFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Settles which cluster a folder belongs to, before its member starts.
 *
 * <p>A member with data founds a cluster of one, under a new random id, and later adds the others.
 * An empty one joins the first cluster that it finds among them. If all are empty, the first in the
 * list founds it, but only once each has said so, since a silent one might hold the data.
 */
record Formation(
    ClusterConfig config,
    MemberFolder folder,
    Options options,
    RaftSettings settings,
    PeerCalls peers) {
  private static final Logger LOG = LoggerFactory.getLogger(Formation.class);

  /**
   * A founder's data counts as this entry, so the log starts after it and others need a snapshot.
   */
  private static final Watermarks FIRST_ENTRY = new Watermarks(0, 1);

  /** The others' answers: the cluster of each that has one, and why each silent one is silent. */
  private record Survey(Map<Peer, RaftGroupId> groups, Map<Peer, String> silent) {}

  Identity settle() throws IOException {
    Optional<Identity> known = folder.identity();
    if (known.isPresent()) {
      return resume(known.get());
    }
    folder.delete();
    boolean holdsData;
    try (Database database = Database.open(folder.database(), options)) {
      holdsData =
          database.read(ReadTx::commitNumber) > 0
              || !database.schema().declarations().isEmpty()
              || !UsersFile.of(folder.database()).roles().isEmpty();
    }
    if (!holdsData) {
      Optional<RaftGroupId> group = awaitCluster();
      return group.isPresent() ? enter(group.get(), Stage.MEMBER, Watermarks.NONE) : found();
    }
    Optional<Peer> other = survey().groups.keySet().stream().findFirst();
    if (other.isPresent()) {
      throw new KithException(
          "%s Member %s can join that cluster only from an empty folder, so %s was left as it is."
              .formatted(Roster.anotherDatabase(other.get()), config.name(), folder.database()));
    }
    return found();
  }

  private Identity resume(Identity identity) throws IOException {
    if (!identity.name().equals(config.name())) {
      throw new KithException(
          "%s belongs to member %s, and not to %s. Check the folder and the name."
              .formatted(folder.database(), identity.name(), config.name()));
    }
    if (identity.stage() == Stage.DETACHING) {
      throw new KithException(
          folder.database()
              + " was being taken out of its cluster. Run 'kith cluster detach' again.");
    }
    Map<Peer, RaftGroupId> groups = survey().groups;
    List<Peer> strangers =
        groups.keySet().stream()
            .filter(peer -> !identity.group().equals(groups.get(peer)))
            .toList();
    if (2 * strangers.size() > config.peers().size()) {
      throw new KithException(
          "%s So do most of the others. Member %s can join them only from an empty folder."
              .formatted(Roster.anotherDatabase(strangers.getFirst()), config.name()));
    }
    var _ = compatibleProfiles(groups.keySet(), identity.group());
    return identity;
  }

  /** Returns the cluster to join, or none if this member is to found it. */
  private Optional<RaftGroupId> awaitCluster() throws IOException {
    boolean isFirst = config.peers().getFirst().equals(config.self());
    folder.create();
    try (var _ = Raft.startLobby(config.self(), settings)) {
      for (Set<Peer> reported = Set.of(); ; Pause.briefly()) {
        Survey survey = survey();
        Optional<RaftGroupId> group = survey.groups.values().stream().findFirst();
        if (group.isPresent()
            ? mayJoin(compatibleProfiles(survey.groups.keySet(), group.get()))
            : isFirst && survey.silent.isEmpty()) {
          return group;
        }
        if (!survey.silent.keySet().equals(reported)) {
          survey.silent.forEach((peer, why) -> LOG.info("Waiting for member {} ({}).", peer, why));
          reported = survey.silent.keySet();
        }
      }
    } finally {
      folder.delete();
    }
  }

  private Identity found() throws IOException {
    return enter(RaftGroupId.randomId(), Stage.FOUNDING, FIRST_ENTRY);
  }

  private Identity enter(RaftGroupId group, Stage stage, Watermarks start) throws IOException {
    try (var replica = new Replica(folder.database(), options, _ -> {})) {
      replica.reached(start, 0);
    }
    folder.create();
    new ReplicatedUsers(folder).found(start.raftIndex());
    var identity = new Identity(config.name(), group, stage);
    folder.save(identity);
    return identity;
  }

  private Survey survey() {
    var survey = new Survey(new LinkedHashMap<>(), new LinkedHashMap<>());
    for (Peer peer : config.others()) {
      try {
        peers.groupOf(peer).ifPresent(group -> survey.groups.put(peer, group));
      } catch (IOException e) {
        survey.silent.put(peer, PeerCalls.reason(e));
      }
    }
    return survey;
  }

  /**
   * The others count on the entries and the vote that a member has given, so it cannot forget them.
   * Throws if they list this one, and returns false until one of them has said whom it lists.
   */
  private boolean mayJoin(List<Profile> profiles) {
    if (profiles.stream().anyMatch(profile -> profile.members().contains(config.name()))) {
      throw new KithException(
          "%s is empty, but the cluster has a member %s already. Check the folder. If its data is lost, run 'kith cluster remove %s', start it again, and run 'kith cluster add %s'."
              .formatted(folder.database(), config.name(), config.name(), config.self()));
    }
    return profiles.stream().anyMatch(profile -> !profile.members().isEmpty());
  }

  /** The profiles of those who answer. Throws if one cannot be in a cluster with this member. */
  private List<Profile> compatibleProfiles(Set<Peer> asked, RaftGroupId own) {
    List<Profile> profiles = new ArrayList<>();
    for (Peer peer : asked) {
      try {
        Profile profile = Json.read(peers.ask(peer, own, Question.PROFILE), Profile.class);
        Optional<String> reason = profile.incompatibility(peer.name());
        if (reason.isPresent()) {
          throw new KithException(reason.get());
        }
        profiles.add(profile);
      } catch (IOException _) {
        // It is of another cluster, or is only starting. The roster will ask it again.
      }
    }
    return profiles;
  }
}
