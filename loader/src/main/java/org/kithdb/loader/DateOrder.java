package org.kithdb.loader;

/** How to read a date such as 03/04/2020. */
public enum DateOrder {
  /** Day, month, year. */
  DMY,
  /** Month, day, year. */
  MDY
}
