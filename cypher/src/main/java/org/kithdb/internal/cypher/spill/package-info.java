/** Rows that an operator holds back: on the heap while there is room, and then in files. */
@NullMarked
package org.kithdb.internal.cypher.spill;

import org.jspecify.annotations.NullMarked;
