/** What the server has done and what it holds, for Prometheus. */
@NullMarked
package org.kithdb.internal.server.metrics;

import org.jspecify.annotations.NullMarked;
