/** The write-ahead log: ordered, checksummed records, made durable by group commit. */
@NullMarked
package org.kithdb.internal.log;

import org.jspecify.annotations.NullMarked;
