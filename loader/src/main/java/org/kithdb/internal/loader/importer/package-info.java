/**
 * Imports CSV and JSON Lines. {@link org.kithdb.internal.loader.importer.Import} is the way in.
 *
 * <p>An import has two passes, both on all cores. {@code Survey} finds out which tables, types and
 * labels the files need, and {@code Plan} declares them. {@code RowLoad} then converts the rows and
 * hands them to a {@code Destination}. A file of edges with nothing but ends needs no survey.
 */
@NullMarked
package org.kithdb.internal.loader.importer;

import org.jspecify.annotations.NullMarked;
