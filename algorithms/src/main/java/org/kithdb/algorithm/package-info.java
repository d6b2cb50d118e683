/**
 * Algorithms for any graph. Each is a record of parameters, which runs on a transaction and is also
 * a procedure.
 *
 * {@snippet :
 * var hubs = db.read(PageRank.of("City").along("ROAD").limit(10)::run);
 * var route = db.read(ShortestPath.between("City", "Oslo", "Bergen").weight("km")::run);
 * }
 *
 * <p>Results do not depend on the number of threads. An unknown label, edge type, key or property
 * throws a {@link org.kithdb.error.KithException} that names it.
 */
@NullMarked
package org.kithdb.algorithm;

import org.jspecify.annotations.NullMarked;
