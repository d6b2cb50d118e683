/** Fetches and unpacks LDBC's published data sets. */
@NullMarked
package org.kithdb.internal.snb.data.download;

import org.jspecify.annotations.NullMarked;
