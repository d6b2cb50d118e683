/** The social network's handles and the steps that both workloads take. Not public API. */
@NullMarked
package org.kithdb.internal.snb.graph;

import org.jspecify.annotations.NullMarked;
