/** The commands that bring a graph's files in and out. */
@NullMarked
package org.kithdb.internal.cli.files;

import org.jspecify.annotations.NullMarked;
