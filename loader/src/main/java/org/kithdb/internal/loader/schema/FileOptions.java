package org.kithdb.internal.loader.schema;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.kithdb.loader.DateOrder;

/**
 * What a schema file says about how an input file is written. Null leaves a choice to the importer.
 *
 * @param delimiter what separates cells
 * @param encoding how text is stored
 * @param dateOrder what comes first in a date such as 03/04/2020
 * @param decimalComma whether 1,5 is one and a half
 * @param formulaGuard whether an apostrophe before a formula is a guard, and no part of the text
 */
public record FileOptions(
    @Nullable Character delimiter,
    @Nullable Charset encoding,
    @Nullable DateOrder dateOrder,
    @Nullable Boolean decimalComma,
    boolean formulaGuard) {
  /** Says nothing. */
  public static final FileOptions NONE = new FileOptions(null, null, null, null, false);

  /** Says only that formulas are guarded. */
  public static final FileOptions GUARDED = new FileOptions(null, null, null, null, true);
}
