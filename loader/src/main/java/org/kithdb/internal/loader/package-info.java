/** What every reader and writer of data files shares. */
@NullMarked
package org.kithdb.internal.loader;

import org.jspecify.annotations.NullMarked;
