package org.kithdb.internal.server.work;

import java.util.Optional;
import org.kithdb.Database;
import org.kithdb.internal.server.auth.Logins;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.internal.server.spi.Limits;

/** What the protocols share. */
public record Service(
    Database database,
    ProcedureSet procedures,
    Dispatcher dispatcher,
    Logins logins,
    Limits limits,
    MemoryBudget budget) {
  /** The database's cluster, if it has one. */
  public Optional<Cluster> cluster() {
    return Optional.ofNullable(Cluster.of(database));
  }
}
