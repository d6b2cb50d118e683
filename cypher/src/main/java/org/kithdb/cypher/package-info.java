/**
 * Cypher for Kith. {@link org.kithdb.ReadTx#query} is the short way in; {@link Cypher} has more.
 */
@NullMarked
package org.kithdb.cypher;

import org.jspecify.annotations.NullMarked;
