package org.kithdb.internal.wire;

import java.util.List;

/**
 * The one row that answers {@link Frame#HELLO}.
 *
 * @param requestBytes the largest frame that the server takes, with its length; it hangs up on more
 * @param members the URLs of the members of its cluster, if it is in one
 */
public record Welcome(int requestBytes, List<String> members) {}
