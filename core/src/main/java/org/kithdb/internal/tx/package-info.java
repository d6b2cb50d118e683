/** Transactions: what readers and the writer can do, and how a write is applied and logged. */
@NullMarked
package org.kithdb.internal.tx;

import org.jspecify.annotations.NullMarked;
