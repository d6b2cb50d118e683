/** The one way to the file system, so that a test can fail any operation or cut the power. */
@NullMarked
package org.kithdb.internal.disk;

import org.jspecify.annotations.NullMarked;
