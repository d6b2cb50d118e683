/** SNB's Business Intelligence workload: twenty reads, and the deletes of its daily batches. */
@NullMarked
package org.kithdb.internal.snb.bi;

import org.jspecify.annotations.NullMarked;
