/** LOAD CSV, and what it may read. */
@NullMarked
package org.kithdb.internal.cypher.load;

import org.jspecify.annotations.NullMarked;
