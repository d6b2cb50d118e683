package org.kithdb;

/** Which of a node's edges to follow. An undirected edge goes every way. */
public enum Direction {
  /** Those that leave it. */
  OUT,
  /** Those that enter it. */
  IN,
  /** All of them; a loop comes once. */
  BOTH
}
