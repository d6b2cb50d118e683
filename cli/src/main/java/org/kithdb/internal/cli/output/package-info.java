/** What the commands print: tables, rows, quantities and progress. */
@NullMarked
package org.kithdb.internal.cli.output;

import org.jspecify.annotations.NullMarked;
