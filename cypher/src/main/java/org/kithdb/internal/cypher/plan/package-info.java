/**
 * Turns bound steps into operators. {@link Rewriter} reorders the steps, {@link Planner} goes
 * through them, and {@link JoinOrder} searches for the cheapest way to match each pattern.
 */
@NullMarked
package org.kithdb.internal.cypher.plan;

import org.jspecify.annotations.NullMarked;
