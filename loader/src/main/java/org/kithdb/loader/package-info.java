/** Files in and out: {@link org.kithdb.loader.Import} and {@link org.kithdb.loader.Export}. */
@NullMarked
package org.kithdb.loader;

import org.jspecify.annotations.NullMarked;
