package org.kithdb.internal.wire;

/**
 * The one row that answers {@link Frame#HELLO}.
 *
 * @param requestBytes the largest frame that the server takes, with its length; it hangs up on more
 */
public record Welcome(int requestBytes) {}
