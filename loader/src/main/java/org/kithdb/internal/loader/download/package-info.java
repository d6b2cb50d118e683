/** Fetches and unpacks LDBC's published data sets. */
@NullMarked
package org.kithdb.internal.loader.download;

import org.jspecify.annotations.NullMarked;
