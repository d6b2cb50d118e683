/**
 * The operations of SNB Interactive v1, one procedure to a class.
 *
 * <p>Dates, birthdays too, are milliseconds since 1970 in UTC. Result columns are named as in
 * LDBC's validation files. A read that is given an unknown id or name finds nothing. An update that
 * repeats an id, or refers to one that is missing, fails and changes nothing.
 */
@NullMarked
package org.kithdb.internal.snb.interactive;

import org.jspecify.annotations.NullMarked;
