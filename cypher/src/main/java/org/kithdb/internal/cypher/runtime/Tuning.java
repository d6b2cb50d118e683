package org.kithdb.internal.cypher.runtime;

/**
 * When a run turns to its faster means, none of which changes a result. Tests move these thresholds
 * so that small graphs reach every means.
 *
 * @param rowsBeforeGenerating how many rows an expression's closures see before it gets a class
 * @param nanosBeforeSharing how much work must be left for other threads to be called in
 * @param waveRows how many waiting rows are handed out in morsels at a time
 */
public record Tuning(long rowsBeforeGenerating, long nanosBeforeSharing, int waveRows) {
  public static final Tuning DEFAULT = new Tuning(4096, 400_000, 1 << 16);
}
