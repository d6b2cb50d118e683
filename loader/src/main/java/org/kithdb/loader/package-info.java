/** What every reader and writer of data files shares. */
@NullMarked
package org.kithdb.loader;

import org.jspecify.annotations.NullMarked;
