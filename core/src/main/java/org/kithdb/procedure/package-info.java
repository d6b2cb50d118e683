/** Named, typed functions of a transaction, which every front end reaches in the same way. */
@NullMarked
package org.kithdb.procedure;

import org.jspecify.annotations.NullMarked;
