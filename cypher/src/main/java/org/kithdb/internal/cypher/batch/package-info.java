/** Statements that commit in several transactions. */
@NullMarked
package org.kithdb.internal.cypher.batch;

import org.jspecify.annotations.NullMarked;
