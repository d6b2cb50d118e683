package org.kithdb.query;

import java.util.List;

/**
 * All that a query returned besides its rows.
 *
 * @param columns the columns' names
 * @param changes what the query wrote
 * @param plan its operators in the order that rows pass them, after EXPLAIN or PROFILE; else empty
 * @param warnings what looks like a mistake, such as a label that no node has
 */
public record QuerySummary(
    List<String> columns, Changes changes, List<PlanStep> plan, List<String> warnings) {}
