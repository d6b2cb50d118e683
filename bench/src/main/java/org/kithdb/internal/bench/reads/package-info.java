/** Times the complex reads on one thread, on a fresh load and after the updates. */
@NullMarked
package org.kithdb.internal.bench.reads;

import org.jspecify.annotations.NullMarked;
