/** Replicates a served database. Apache Ratis keeps the log, and {@code Member} joins the parts. */
@NullMarked
package org.kithdb.internal.cluster;

import org.jspecify.annotations.NullMarked;
