/**
 * Reads files of rows on all cores, whatever graph they hold.
 *
 * <p>{@code DelimitedFile} cuts a file into {@code Chunks} at {@code RowEnds}. One of the {@code
 * Workers} splits each chunk into {@code Records} and, in its {@code Turn}, hands them on as a
 * {@code RowBatch}. The importer takes batches from there.
 */
@NullMarked
package org.kithdb.internal.loader.bulk;

import org.jspecify.annotations.NullMarked;
