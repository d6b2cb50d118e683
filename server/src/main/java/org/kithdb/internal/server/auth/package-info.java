/** Who may connect. */
@NullMarked
package org.kithdb.internal.server.auth;

import org.jspecify.annotations.NullMarked;
