/** What running operators and expressions share: the row, its limits, and how they connect. */
@NullMarked
package org.kithdb.internal.cypher.runtime;

import org.jspecify.annotations.NullMarked;
