package org.kithdb.internal.server.work;

import java.util.UUID;
import org.kithdb.cypher.Statement;
import org.kithdb.query.QueryResult;

/** A Cypher statement, what it gave, and the graph that it ran on. */
public record Answer(Statement statement, QueryResult result, UUID graph) {}
