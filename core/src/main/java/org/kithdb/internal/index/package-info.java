/** Indexes and constraints, on any label or edge type and whichever tables hold its bearers. */
@NullMarked
package org.kithdb.internal.index;

import org.jspecify.annotations.NullMarked;
