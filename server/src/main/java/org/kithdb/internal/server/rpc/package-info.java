/** The server's side of the binary protocol. */
@NullMarked
package org.kithdb.internal.server.rpc;

import org.jspecify.annotations.NullMarked;
