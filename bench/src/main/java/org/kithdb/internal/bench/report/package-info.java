/** A benchmark's findings as one self-contained web page. Each benchmark fills a {@link Report}. */
@NullMarked
package org.kithdb.internal.bench.report;

import org.jspecify.annotations.NullMarked;
