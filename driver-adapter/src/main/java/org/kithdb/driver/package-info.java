/** Kith under LDBC's official driver, in the same JVM. */
@NullMarked
package org.kithdb.driver;

import org.jspecify.annotations.NullMarked;
