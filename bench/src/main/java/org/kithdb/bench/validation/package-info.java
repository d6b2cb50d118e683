/** Replays LDBC's validation files and compares the answers. */
@NullMarked
package org.kithdb.bench.validation;

import org.jspecify.annotations.NullMarked;
