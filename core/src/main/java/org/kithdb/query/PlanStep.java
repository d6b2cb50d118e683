package org.kithdb.query;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a plan. The wording is for people, and may change between releases.
 *
 * @param operator what it does
 * @param details what it does it to
 * @param estimatedRows how many rows the planner expects of it
 * @param rows how many it gave, after PROFILE
 * @param time how long it took itself, without the other operators, after PROFILE
 * @param inner the operators that it runs for each row
 */
public record PlanStep(
    String operator,
    String details,
    double estimatedRows,
    @Nullable Long rows,
    @Nullable Duration time,
    List<PlanStep> inner) {}
