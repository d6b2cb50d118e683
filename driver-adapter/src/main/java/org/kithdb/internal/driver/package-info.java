/** Kith under LDBC's official driver, in the same JVM. */
@NullMarked
package org.kithdb.internal.driver;

import org.jspecify.annotations.NullMarked;
