/** {@code kith import --from}: copies a live Neo4j into a new database. */
@NullMarked
package org.kithdb.internal.cli.copy;

import org.jspecify.annotations.NullMarked;
