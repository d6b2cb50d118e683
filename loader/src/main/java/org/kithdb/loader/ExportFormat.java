package org.kithdb.loader;

/** How an export's files are written. */
public enum ExportFormat {
  /**
   * RFC 4180 in UTF-8. Null is an empty cell, and every string is quoted. An apostrophe stands
   * before text that a spreadsheet would run, and an import by the export's schema takes it off.
   */
  CSV,
  /** One JSON object on each line, without its nulls. */
  JSONL,
  /** CSV in which no cell is a formula. That changes some text, so it is not for importing. */
  SPREADSHEET,
  /** As {@link #CSV}, with every text as it is stored. Not for opening in a spreadsheet. */
  RAW,

  /** One GraphML file, which holds the graph but not its schema. */
  GRAPHML,
  /**
   * Parquet with typed columns, in the folders {@code vertices} and {@code edges}. A node has an
   * {@code id}, and an edge a {@code src} and a {@code dst}, as Spark's GraphFrames expects.
   */
  PARQUET
}
