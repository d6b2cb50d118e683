/**
 * Full-text and vector indexes, on Lucene.
 *
 * <p>The invariant: Lucene holds a cache, which no commit waits for and no result depends on. An
 * {@link Indexer} follows the commits in the background, and publishes each state of the cache as a
 * {@link Generation}. A search takes the newest, hides the documents that may differ in its own
 * snapshot, and reads those from the graph. So it sees its own writes, and nobody's later ones.
 *
 * <p>Each document carries a hash of its content, and files are compared with the graph before
 * their first use. So it does not matter when they were written, or by which copy of the database.
 */
@NullMarked
package org.kithdb.internal.lucene;

import org.jspecify.annotations.NullMarked;
