/** Reads YAML into values that know their line, for schema files and the server's settings. */
@NullMarked
package org.kithdb.internal.loader.yaml;

import org.jspecify.annotations.NullMarked;
