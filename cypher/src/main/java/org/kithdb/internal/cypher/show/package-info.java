/** The rows of the SHOW commands. */
@NullMarked
package org.kithdb.internal.cypher.show;

import org.jspecify.annotations.NullMarked;
