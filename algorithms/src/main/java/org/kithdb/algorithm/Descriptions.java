package org.kithdb.algorithm;

/** The descriptions of the parameters that most algorithms share. */
final class Descriptions {
  static final String LABELS =
      "The labels of the nodes to take; by default, all that bear the labels of a"
          + " node that the chosen edges touch.";
  static final String EDGE_TYPES = "The types of the edges to take; by default, all.";
  static final String LIMIT = "The most rows to return; by default, all.";

  private Descriptions() {}
}
