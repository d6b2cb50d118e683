/** What Cypher's values mean: equality, order, arithmetic, and their way in and out of a query. */
@NullMarked
package org.kithdb.internal.cypher.value;

import org.jspecify.annotations.NullMarked;
