/** Stores the rows of files whose columns are known beforehand, as nodes and edges. */
@NullMarked
package org.kithdb.internal.snb.data.rows;

import org.jspecify.annotations.NullMarked;
