package org.kithdb.algorithm;

/** The descriptions of the parameters that algorithms share. */
final class Descriptions {
  static final String LABELS =
      "The labels of the nodes to take; by default, all that bear the labels of a"
          + " node that the chosen edges touch.";
  static final String EDGE_TYPES = "The types of the edges to take; by default, all.";
  static final String LIMIT = "The most rows to return; by default, all.";

  static final String WEIGHT =
      "The property that holds each edge's weight, zero or more; by default, each weighs 1.";
  static final String WEIGHTED_EDGE_TYPES =
      "The types of the edges to take; by default, all that have the weight.";
  static final String DIRECTION_OUT = "Which way to follow edges; by default, out.";
  static final String DIRECTION_BOTH = "Which way to follow edges; by default, both.";
  static final String RESOLUTION =
      "Above 1 for smaller communities, and below for larger; by default, 1.";
  static final String FROM =
      "The key of the first node, as text; there is no default, so give this or fromNodeId.";
  static final String FROM_NODE_ID = "The id of the first node; by default, its key finds it.";
  static final String TO =
      "The key of the last node, as text; there is no default, so give this or toNodeId.";
  static final String TO_NODE_ID = "The id of the last node; by default, its key finds it.";
  static final String LABEL_OF_ENDS =
      "A label of both ends, needed only if a key belongs to several labels; by default, any.";
  static final String TO_LABEL = "A label of the last node; by default, the same as for the first.";

  private Descriptions() {}
}
