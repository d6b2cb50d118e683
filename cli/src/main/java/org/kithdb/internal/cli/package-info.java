/** The kith command: its entry point, and the commands that work on any graph. */
@NullMarked
package org.kithdb.internal.cli;

import org.jspecify.annotations.NullMarked;
