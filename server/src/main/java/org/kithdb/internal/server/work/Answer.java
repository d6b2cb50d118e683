package org.kithdb.internal.server.work;

import org.kithdb.cypher.Statement;
import org.kithdb.query.QueryResult;

/** A Cypher statement, and what it gave. */
public record Answer(Statement statement, QueryResult result) {}
