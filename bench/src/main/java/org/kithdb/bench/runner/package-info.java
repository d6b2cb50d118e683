/** Kith's own runner for the Interactive mix, and its report. */
@NullMarked
package org.kithdb.bench.runner;

import org.jspecify.annotations.NullMarked;
