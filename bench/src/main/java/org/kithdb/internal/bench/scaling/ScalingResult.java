package org.kithdb.internal.bench.scaling;

import org.kithdb.Durability;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.snb.interactive.Language;

/**
 * How reads scale. Each figure is a median over rounds, and each ratio is taken within a round. It
 * is not an LDBC benchmark result.
 *
 * @param threads one reader against two
 * @param writer a reader alone against one beside a writer
 * @param seconds the time that was allowed for each comparison
 * @param language what the operations were written in
 * @param durability when the database acknowledged a commit
 * @param generatedData whether Kith's generator made the data
 * @param machine where it ran
 */
public record ScalingResult(
    Threads threads,
    Writer writer,
    double seconds,
    Language language,
    Durability durability,
    boolean generatedData,
    Machine machine) {
  /**
   * One reader against two.
   *
   * @param rounds the pairs of phases that were measured
   * @param oneThreadReadsPerSecond the rate of one
   * @param twoThreadsReadsPerSecond the rates of two, added up
   * @param speedup how many times as fast two are
   */
  public record Threads(
      int rounds,
      double oneThreadReadsPerSecond,
      double twoThreadsReadsPerSecond,
      double speedup) {}

  /**
   * A reader alone against one beside a writer.
   *
   * @param rounds the pairs of phases that were measured
   * @param aloneReadsPerSecond the reader's rate with the writer off
   * @param besideReadsPerSecond and with it on
   * @param updatesPerSecond the writer's rate, until its last commit was durable
   * @param slowdown how many times as long a read takes beside the writer
   * @param cpuSlowdown the same in the reader's CPU time, which leaves out waiting for a core
   */
  public record Writer(
      int rounds,
      double aloneReadsPerSecond,
      double besideReadsPerSecond,
      double updatesPerSecond,
      double slowdown,
      double cpuSlowdown) {}
}
