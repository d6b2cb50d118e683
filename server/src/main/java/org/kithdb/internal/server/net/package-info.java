/** Sockets, and the limits that hold for a connection whatever it speaks. */
@NullMarked
package org.kithdb.internal.server.net;

import org.jspecify.annotations.NullMarked;
