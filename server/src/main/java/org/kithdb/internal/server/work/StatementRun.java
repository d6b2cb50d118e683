package org.kithdb.internal.server.work;

import java.util.UUID;
import org.kithdb.cypher.Statement;
import org.kithdb.internal.server.spi.Limits;

/** What a {@link ResultWriter} works with: a statement, the graph that it runs on, and buffers. */
public record StatementRun(
    Statement statement, UUID graph, Execution execution, ResultBuffers buffers, Limits limits) {}
