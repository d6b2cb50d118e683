package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a member describes itself.
 *
 * @param protocol the version of its entries and its files. Members must agree on it
 * @param release Kith's version, which may differ during an upgrade
 * @param url where clients reach it, once it serves
 */
record Profile(
    int protocol,
    String release,
    boolean hasLeader,
    List<String> members,
    long commit,
    @Nullable String url,
    @Nullable String boltUrl) {
  static final int PROTOCOL = 1;
  static final String RELEASE =
      requireNonNullElse(Profile.class.getPackage().getImplementationVersion(), "(unpackaged)");

  /** Why a member with this profile cannot be in one cluster with this one, if it cannot. */
  Optional<String> incompatibility(String member) {
    return protocol == PROTOCOL
        ? Optional.empty()
        : Optional.of(
            "Member %s runs Kith %s, with cluster protocol %d, and this one runs Kith %s, with protocol %d. Run releases of one protocol."
                .formatted(member, release, protocol, RELEASE, PROTOCOL));
  }
}
