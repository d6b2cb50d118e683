/** Drives runs of batched operators, on one thread or in morsels on several. */
@NullMarked
package org.kithdb.internal.cypher.execute.pipeline;

import org.jspecify.annotations.NullMarked;
