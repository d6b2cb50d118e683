package org.kithdb.internal.server.spi;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.internal.engine.Replica;

/** The cluster that a served database belongs to, as one member sees it. */
public interface Cluster extends Replica.Host {
  /** What a member does at present. */
  enum State {
    LEADER,
    FOLLOWER,
    /** It knows of no leader, and so serves nothing. */
    LEADERLESS,
    /** It does not answer the member that reports on it. */
    UNREACHABLE,
    /** It holds another database, or has an incompatible version. */
    REFUSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One member, as it last described itself.
   *
   * @param address where the other members reach it
   * @param lag how many commits it is behind the furthest member
   * @param problem why it is refused
   */
  record Member(
      String name,
      State role,
      String address,
      @Nullable String url,
      @Nullable String boltUrl,
      @Nullable Long commit,
      @Nullable Long lag,
      @Nullable String version,
      @Nullable String problem) {}

  /** The cluster of a database, if it has one. */
  static @Nullable Cluster of(Database database) {
    return (Cluster) Replica.hostOf(database);
  }

  /**
   * Calls back once this member's readers see every commit that any had acknowledged before, or
   * with the reason that this cannot be known. Callbacks come in order, and must not block.
   */
  void whenCurrent(Consumer<@Nullable CallException> callback);

  /** As {@link #whenCurrent}, as a future. */
  default CompletableFuture<Boolean> current() {
    var current = new CompletableFuture<Boolean>();
    whenCurrent(
        failure -> {
          boolean _ =
              failure == null ? current.complete(true) : current.completeExceptionally(failure);
        });
    return current;
  }

  /** The term in which this member takes writes, or 0 if it does not. It does not block. */
  long leadingTerm();

  /** This member. It does not block. */
  Member self();

  /** Every member, by name. It does not block. */
  List<Member> members();

  /** Adds a member that is waiting at {@code HOST:PORT}, once it has caught up. For the leader. */
  void add(String name, String address);

  /** Removes a member. For the leader. */
  void remove(String name);

  /** Makes another member the leader, and fails no write. For the leader. */
  void transfer(String name);
}
