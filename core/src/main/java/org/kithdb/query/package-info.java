/** What a Cypher query gives back. The language itself is in the {@code kith-cypher} module. */
@NullMarked
package org.kithdb.query;

import org.jspecify.annotations.NullMarked;
