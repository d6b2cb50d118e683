/** What the public classes hand to the implementation, so that they need not depend on it. */
@NullMarked
package org.kithdb.internal.server.spi;

import org.jspecify.annotations.NullMarked;
