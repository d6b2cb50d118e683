/** The built-in algorithms, over nodes that a {@code Selection} has numbered densely. */
@NullMarked
package org.kithdb.internal.algorithm;

import org.jspecify.annotations.NullMarked;
