/** The commands that run LDBC's driver, which they reach through {@link OfficialDriver}. */
@NullMarked
package org.kithdb.internal.bench.cli.driver;

import org.jspecify.annotations.NullMarked;
