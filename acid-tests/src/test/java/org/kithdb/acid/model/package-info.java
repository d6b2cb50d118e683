/** Random writes and schema changes, on a database and on a naive graph that must agree. */
@NullMarked
package org.kithdb.acid.model;

import org.jspecify.annotations.NullMarked;
