/**
 * Imports CSV and JSON Lines. A file is read twice, on all cores, and {@code ImportRun} calls the
 * stages in order:
 *
 * <ol>
 *   <li><b>Open.</b> {@code PartFinder} makes an {@code InputPart} of each file of an {@code
 *       Input}. {@code CsvSample} finds its delimiter and header, and {@code HeaderLayout} says
 *       which columns are keys, ends, labels and properties.
 *   <li><b>Survey.</b> {@code Survey} reads the rows. The {@code CellShape} of each cell goes into
 *       a {@code ColumnProfile}, in the {@code TableDraft} of the row's table. A CSV file of edges
 *       with nothing but ends needs no survey. A file that may hold {@code Totals} is read twice
 *       more.
 *   <li><b>Declare.</b> {@code TypeInference} turns profiles into types, and the {@code ImportPlan}
 *       turns its drafts into declarations.
 *   <li><b>Load.</b> {@code RowLoad} reads the rows again, after {@code EndsCheck} has tried the
 *       headers of edges against the nodes. Those of one table are a {@code RowGroup}, with a
 *       {@code ValueVector} for each column. They go to a {@code Destination}: a {@code NewGraph}
 *       or a {@code LiveGraph}. What is rejected goes to {@code BadRows}.
 * </ol>
 *
 * <p>In both passes, the {@code bulk} package cuts the file into batches, a {@code CheckedBatch}
 * holds the faults of one, and the {@code Router} splits its rows by {@code TargetTable}.
 */
@NullMarked
package org.kithdb.internal.loader.importer;

import org.jspecify.annotations.NullMarked;
