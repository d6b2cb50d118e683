/** Puts a database together: opening, the commit pipeline, checkpoints and bulk loads. */
@NullMarked
package org.kithdb.internal.engine;

import org.jspecify.annotations.NullMarked;
