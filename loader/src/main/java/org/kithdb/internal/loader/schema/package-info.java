/** The YAML file that declares a graph and lists its input files, and JSON for its values. */
@NullMarked
package org.kithdb.internal.loader.schema;

import org.jspecify.annotations.NullMarked;
