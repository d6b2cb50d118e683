package org.kithdb.internal.server.spi;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.procedure.Procedure;

/**
 * The values that {@code ServerOptions} held when a server started.
 *
 * @param boltPort null if Bolt is off
 * @param users null for the database's own users file
 */
public record ServerConfig(
    String host,
    int port,
    @Nullable Integer boltPort,
    @Nullable Path plugins,
    @Nullable Path backups,
    @Nullable Path imports,
    List<String> importHosts,
    @Nullable Path users,
    @Nullable TlsFiles tls,
    List<Procedure<?, ?>> procedures,
    Limits limits) {}
