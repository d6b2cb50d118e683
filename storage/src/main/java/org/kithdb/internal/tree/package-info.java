/** The ordered tree that indexes are stored in. */
@NullMarked
package org.kithdb.internal.tree;

import org.jspecify.annotations.NullMarked;
