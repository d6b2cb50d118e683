/**
 * The shape of a graph: {@link org.kithdb.schema.Declaration}s extend it, and a {@link
 * org.kithdb.schema.Schema} hands out the handles that transactions read and write through.
 */
@NullMarked
package org.kithdb.schema;

import org.jspecify.annotations.NullMarked;
