/** The procedures that every database offers. */
@NullMarked
package org.kithdb.internal.builtin;

import org.jspecify.annotations.NullMarked;
