/** Measures how a reader fares beside a second reader, and beside a writer. */
@NullMarked
package org.kithdb.internal.bench.scaling;

import org.jspecify.annotations.NullMarked;
