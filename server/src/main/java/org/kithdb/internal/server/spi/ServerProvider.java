package org.kithdb.internal.server.spi;

import org.kithdb.Database;

/** Starts servers. {@link java.util.ServiceLoader} finds the one implementation. */
public interface ServerProvider {
  RunningServer start(Database database, ServerConfig config);
}
