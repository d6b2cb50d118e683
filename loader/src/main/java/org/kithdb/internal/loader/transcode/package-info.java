/** Presents other formats as CSV or JSON Lines, so that one importer reads them all. */
@NullMarked
package org.kithdb.internal.loader.transcode;

import org.jspecify.annotations.NullMarked;
