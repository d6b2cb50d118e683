/** Real processes, killed while they write. */
@NullMarked
package org.kithdb.acid.crash;

import org.jspecify.annotations.NullMarked;
