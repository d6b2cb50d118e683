/** Real processes, killed under the Interactive mix. */
@NullMarked
package org.kithdb.acid.crash;

import org.jspecify.annotations.NullMarked;
