/** Finds and loads the files of the LDBC Social Network Benchmark. */
@NullMarked
package org.kithdb.internal.snb.data;

import org.jspecify.annotations.NullMarked;
