/** Fetches and unpacks LDBC's published data sets. */
@NullMarked
package org.kithdb.loader.download;

import org.jspecify.annotations.NullMarked;
