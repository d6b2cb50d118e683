/** Failing disks, power cuts, interrupts, limits, and the upkeep of an open database. */
@NullMarked
package org.kithdb.acid.fault;

import org.jspecify.annotations.NullMarked;
