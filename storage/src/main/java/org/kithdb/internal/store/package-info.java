/** Versioned structures on the heap: arrays, long values and key tables. Start at {@code Store}. */
@NullMarked
package org.kithdb.internal.store;

import org.jspecify.annotations.NullMarked;
