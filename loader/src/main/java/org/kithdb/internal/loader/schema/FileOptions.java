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
 */
public record FileOptions(
    @Nullable Character delimiter,
    @Nullable Charset encoding,
    @Nullable DateOrder dateOrder,
    @Nullable Boolean decimalComma) {
  /** Says nothing. */
  public static final FileOptions NONE = new FileOptions(null, null, null, null);
}
