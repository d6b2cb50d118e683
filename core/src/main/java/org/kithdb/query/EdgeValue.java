package org.kithdb.query;

import java.util.Map;

/**
 * A copy of an edge.
 *
 * @param id its {@linkplain org.kithdb.Entity#id id}
 * @param type its type
 * @param source the id of the node that it leaves
 * @param target the id of the node that it enters
 * @param properties those that have values
 */
public record EdgeValue(
    long id, String type, long source, long target, Map<String, Object> properties) {}
