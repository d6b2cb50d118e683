/** Replays LDBC's validation files and compares the answers. */
@NullMarked
package org.kithdb.internal.bench.validation;

import org.jspecify.annotations.NullMarked;
