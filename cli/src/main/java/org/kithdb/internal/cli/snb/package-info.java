/** The commands that generate, load, validate and measure SNB data. */
@NullMarked
package org.kithdb.internal.cli.snb;

import org.jspecify.annotations.NullMarked;
