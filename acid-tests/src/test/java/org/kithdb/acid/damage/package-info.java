/** Damaged files and second openers, on real folders. */
@NullMarked
package org.kithdb.acid.damage;

import org.jspecify.annotations.NullMarked;
