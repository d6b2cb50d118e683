package org.kithdb.internal.cypher.plan;

import org.kithdb.internal.cypher.ast.Variable;

/**
 * The first sort key of a top-k, which is a property of a matched node or edge. Once the top-k is
 * full, its worst key lets the match drop rows early and stop reading sorted lists.
 *
 * @param rows about how many rows the top-k keeps
 */
public record TopKCutoff(Variable owner, String key, boolean descending, double rows) {}
