/** What the searches of the traversal kit, the algorithms and Cypher share. */
@NullMarked
package org.kithdb.internal.search;

import org.jspecify.annotations.NullMarked;
