package org.kithdb.internal.cypher.function;

import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.ValueType;

/**
 * What a function takes and gives, for checking its calls before they run.
 *
 * @param name as the manual spells it
 * @param least the fewest arguments
 * @param most the most arguments
 * @param accepts each argument's types, with {@code INTEGER} and {@code FLOAT} for a number. The
 *     last repeats, and an empty set is any type
 * @param result the type of its value
 * @param aggregates whether it makes one value of many rows
 */
public record Signature(
    String name,
    int least,
    int most,
    List<Set<ValueType>> accepts,
    ValueType result,
    boolean aggregates) {}
