/** Reads delimited files into a bulk load on all cores, whatever graph they hold. */
@NullMarked
package org.kithdb.internal.loader.bulk;

import org.jspecify.annotations.NullMarked;
