/** The commands that generate, load, validate and measure SNB data. */
@NullMarked
package org.kithdb.internal.bench.cli.command;

import org.jspecify.annotations.NullMarked;
