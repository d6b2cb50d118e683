/** The commands that run a server and keep its users. */
@NullMarked
package org.kithdb.cli.server;

import org.jspecify.annotations.NullMarked;
