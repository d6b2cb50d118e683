/** What the built-in procedures and APOC's functions are written with. */
@NullMarked
package org.kithdb.internal.cypher.routine;

import org.jspecify.annotations.NullMarked;
