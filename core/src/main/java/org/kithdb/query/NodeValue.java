package org.kithdb.query;

import java.util.List;
import java.util.Map;

/**
 * A copy of a node.
 *
 * @param id its {@linkplain org.kithdb.Entity#id id}
 * @param labels its labels
 * @param properties those that have values
 */
public record NodeValue(long id, List<String> labels, Map<String, Object> properties) {}
