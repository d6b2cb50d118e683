/** Assembles a server from its protocols, its logins and its threads. */
@NullMarked
package org.kithdb.internal.server;

import org.jspecify.annotations.NullMarked;
