/** Java values, and the numbers and bytes that they are stored as. */
@NullMarked
package org.kithdb.internal.value;

import org.jspecify.annotations.NullMarked;
