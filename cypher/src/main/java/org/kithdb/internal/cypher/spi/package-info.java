/** What the engine loads as a service, to run Cypher without depending on it. */
@NullMarked
package org.kithdb.internal.cypher.spi;

import org.jspecify.annotations.NullMarked;
