/** Serves an open database. Only this package is public API; those below it are its parts. */
@NullMarked
package org.kithdb.server;

import org.jspecify.annotations.NullMarked;
