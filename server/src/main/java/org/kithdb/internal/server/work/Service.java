package org.kithdb.internal.server.work;

import org.kithdb.Database;
import org.kithdb.internal.server.auth.Logins;
import org.kithdb.internal.server.spi.Limits;

/** What the protocols share. */
public record Service(
    Database database,
    ProcedureSet procedures,
    Dispatcher dispatcher,
    Logins logins,
    Limits limits,
    MemoryBudget budget) {}
