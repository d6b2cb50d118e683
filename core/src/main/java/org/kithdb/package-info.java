/** Opening a database and running transactions on it. Start at {@link org.kithdb.Database}. */
@NullMarked
package org.kithdb;

import org.jspecify.annotations.NullMarked;
