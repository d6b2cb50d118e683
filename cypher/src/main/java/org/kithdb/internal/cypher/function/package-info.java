/** Cypher's functions: what each takes, and what it does. */
@NullMarked
package org.kithdb.internal.cypher.function;

import org.jspecify.annotations.NullMarked;
