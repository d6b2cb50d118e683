/** LDBC's Social Network Benchmark as an ordinary Kith schema. */
@NullMarked
package org.kithdb.internal.snb;

import org.jspecify.annotations.NullMarked;
