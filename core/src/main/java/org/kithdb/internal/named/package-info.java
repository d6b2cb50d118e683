/** The API that goes by name, built on the one that goes by handle. */
@NullMarked
package org.kithdb.internal.named;

import org.jspecify.annotations.NullMarked;
