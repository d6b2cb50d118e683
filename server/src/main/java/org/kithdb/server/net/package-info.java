/** Sockets, and the limits that hold for a connection whatever it speaks. */
@NullMarked
package org.kithdb.server.net;

import org.jspecify.annotations.NullMarked;
