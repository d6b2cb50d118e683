/** Makes up data in the shape of the LDBC Social Network Benchmark's. It is not LDBC's data. */
@NullMarked
package org.kithdb.internal.snb.data.generator;

import org.jspecify.annotations.NullMarked;
