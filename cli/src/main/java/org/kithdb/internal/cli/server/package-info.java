/** The commands that run a server and keep its users. */
@NullMarked
package org.kithdb.internal.cli.server;

import org.jspecify.annotations.NullMarked;
