/**
 * All that Kith knows of file format 1, which {@code docs/internals/format-1.md} describes. It is
 * only ever read.
 */
@NullMarked
package org.kithdb.internal.format1;

import org.jspecify.annotations.NullMarked;
