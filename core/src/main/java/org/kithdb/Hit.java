package org.kithdb;

/**
 * One result of a full-text or a vector search.
 *
 * @param entity a {@link Node} or an {@link Edge}, as the index has it
 * @param score higher for a better match
 */
public record Hit(Entity entity, double score) {}
