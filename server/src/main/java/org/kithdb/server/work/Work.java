package org.kithdb.server.work;

import java.util.function.Function;
import org.kithdb.ReadTx;
import org.kithdb.binding.Rows;

/**
 * What one call does.
 *
 * @param name what metrics know it by; there are few such names
 * @param writes whether {@code body} needs a {@link org.kithdb.WriteTx}
 * @param pace shared by the calls that are likely to take as long
 * @param body may be run again after it was cancelled
 */
public record Work(String name, boolean writes, Pace pace, Function<ReadTx, Rows> body) {}
