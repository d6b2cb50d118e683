/** Dates, times and durations: making, reading, comparing and adding them. */
@NullMarked
package org.kithdb.internal.cypher.temporal;

import org.jspecify.annotations.NullMarked;
