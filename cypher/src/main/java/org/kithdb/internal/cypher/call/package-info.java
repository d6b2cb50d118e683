/** CALL, and the procedures that it runs. */
@NullMarked
package org.kithdb.internal.cypher.call;

import org.jspecify.annotations.NullMarked;
