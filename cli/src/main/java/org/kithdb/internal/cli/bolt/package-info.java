/** How a command reaches Kith or Neo4j through Neo4j's driver. Only such a command loads it. */
@NullMarked
package org.kithdb.internal.cli.bolt;

import org.jspecify.annotations.NullMarked;
