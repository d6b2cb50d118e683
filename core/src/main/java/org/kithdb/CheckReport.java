package org.kithdb;

import java.util.List;

/**
 * What {@link Database#check} found.
 *
 * @param commit the commit whose snapshot was checked
 * @param faultCount the number of faults
 * @param faults the first 100 of them, each in a sentence
 */
public record CheckReport(long commit, long faultCount, List<String> faults) {
  /** Copies the list. */
  public CheckReport {
    faults = List.copyOf(faults);
  }

  /** Whether nothing was wrong. */
  public boolean isSound() {
    return faultCount == 0;
  }
}
