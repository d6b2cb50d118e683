/**
 * Bolt 4.0 to 5.4, the protocol of Neo4j's drivers, as https://neo4j.com/docs/bolt/ describes it.
 *
 * <pre>
 * bytes -> Handshake -> ChunkDecoder -> Request -> BoltConnection -> Session -> Dispatcher
 *                                    PackReader    login, failure,   transactions,
 *                                                  RESET             results
 * </pre>
 *
 * Over a WebSocket, the same bytes come out of a {@code WebSocketStream}.
 */
@NullMarked
package org.kithdb.internal.server.bolt;

import org.jspecify.annotations.NullMarked;
