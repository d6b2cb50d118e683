/** Who may connect. */
@NullMarked
package org.kithdb.server.auth;

import org.jspecify.annotations.NullMarked;
