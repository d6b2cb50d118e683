/**
 * Looks for the anomalies that a serializable database must not have. {@code -Dacid.rounds=100}
 * repeats every test whose interleaving is left to the operating system.
 */
@NullMarked
package org.kithdb.acid.isolation;

import org.jspecify.annotations.NullMarked;
