/** What serving costs: round trips against a bare echo, and the mix against the same in-process. */
@NullMarked
package org.kithdb.internal.bench.server;

import org.jspecify.annotations.NullMarked;
