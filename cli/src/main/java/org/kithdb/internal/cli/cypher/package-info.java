/** {@code kith cypher}: statements from an argument, a script or a shell, and their results. */
@NullMarked
package org.kithdb.internal.cli.cypher;

import org.jspecify.annotations.NullMarked;
