/** Kith's own runner for the Interactive mix, and its report. */
@NullMarked
package org.kithdb.internal.bench.runner;

import org.jspecify.annotations.NullMarked;
