/** Databases that released versions wrote, which every later version must read. */
@NullMarked
package org.kithdb.acid.format;

import org.jspecify.annotations.NullMarked;
