package org.kithdb.internal.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import org.kithdb.internal.binding.Rows;

/** The ways to print a procedure's rows. In a cell, a list or a record is written as JSON. */
public enum RowFormat {
  /** Aligned, for people. */
  TABLE,
  /** An array of objects. */
  JSON,
  /**
   * RFC 4180 quoting under a header, with an apostrophe before text that would run as a formula.
   */
  CSV,
  /** CSV with an apostrophe even before text that is a signed number or a phone number. */
  SPREADSHEET,
  /** CSV with every value as it is stored. */
  RAW;

  /** Prints rows. */
  public void print(Rows rows, PrintWriter out) throws IOException {
    if (this == JSON || !rows.columns().isEmpty()) {
      new RowPrinter(this, rows.columns(), out).finish(rows.rows());
    } else if (this == TABLE) {
      out.println("Done.");
      out.flush();
    }
  }
}
