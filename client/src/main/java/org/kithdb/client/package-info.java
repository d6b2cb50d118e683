/** The Java client of a Kith server. Start with {@link org.kithdb.client.KithClient}. */
@NullMarked
package org.kithdb.client;

import org.jspecify.annotations.NullMarked;
