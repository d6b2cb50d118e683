/** How transactions and databases begin and end, and what happens to those who use them later. */
@NullMarked
package org.kithdb.acid.transactions;

import org.jspecify.annotations.NullMarked;
