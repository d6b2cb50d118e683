package org.kithdb.loader;

/** How an export's files are written. */
public enum ExportFormat {
  /** RFC 4180 in UTF-8. Null is an empty cell, and every string is quoted. */
  CSV,
  /** One JSON object on each line, without its nulls. */
  JSONL,
  /** CSV in which no cell is a formula. That changes some text, so it is not for importing. */
  SPREADSHEET
}
