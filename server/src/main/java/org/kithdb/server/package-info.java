/** Serves an open database. Start with {@link org.kithdb.server.Server}. */
@NullMarked
package org.kithdb.server;

import org.jspecify.annotations.NullMarked;
