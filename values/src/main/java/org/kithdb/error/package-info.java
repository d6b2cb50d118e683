/** What Kith throws. Every message says where, why and what to do, and is fit to show a user. */
@NullMarked
package org.kithdb.error;

import org.jspecify.annotations.NullMarked;
