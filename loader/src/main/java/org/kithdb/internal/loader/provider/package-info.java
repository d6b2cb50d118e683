/** Stands behind the public package, which therefore names no internal one. */
@NullMarked
package org.kithdb.internal.loader.provider;

import org.jspecify.annotations.NullMarked;
