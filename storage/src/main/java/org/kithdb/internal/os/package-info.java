/** Calls into the operating system, for what the JDK does not offer. */
@NullMarked
package org.kithdb.internal.os;

import org.jspecify.annotations.NullMarked;
