/**
 * What Neo4j's clients expect of a server, whether they speak Bolt or the Query API: the names of
 * its databases, statuses and notifications, and transactions that may write unless they say not.
 */
@NullMarked
package org.kithdb.internal.server.neo4j;

import org.jspecify.annotations.NullMarked;
