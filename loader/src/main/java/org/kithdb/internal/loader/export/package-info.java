/** Writes a graph as files that an import reads back. */
@NullMarked
package org.kithdb.internal.loader.export;

import org.jspecify.annotations.NullMarked;
