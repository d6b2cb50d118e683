/** The operating system's virtual memory calls. */
@NullMarked
package org.kithdb.internal.memory;

import org.jspecify.annotations.NullMarked;
