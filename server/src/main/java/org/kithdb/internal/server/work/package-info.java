/**
 * Runs calls, whatever protocol brought them.
 *
 * <pre>
 * a read that has been short   on the event loop; cancelled and moved if it turns out long
 * any other read               on a pool of workers, of which long reads can hold only some
 * a write                      on the one writing thread; answered by the log, once durable
 * a Cypher statement           parsed on a worker, where it stays if it only reads
 * an open transaction          on a thread of its own
 * </pre>
 */
@NullMarked
package org.kithdb.internal.server.work;

import org.jspecify.annotations.NullMarked;
