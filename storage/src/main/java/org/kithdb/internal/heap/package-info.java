/** One database's memory: a flat heap of pages, with an allocator and a record of what changed. */
@NullMarked
package org.kithdb.internal.heap;

import org.jspecify.annotations.NullMarked;
