/** Lists and properties that the database computes, and keeps in step with every write. */
@NullMarked
package org.kithdb.internal.derived;

import org.jspecify.annotations.NullMarked;
