/** The binary protocol, which the client and the server share. Not part of the public API. */
@NullMarked
package org.kithdb.internal.wire;

import org.jspecify.annotations.NullMarked;
