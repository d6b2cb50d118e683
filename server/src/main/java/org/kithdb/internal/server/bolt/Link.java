package org.kithdb.internal.server.bolt;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * A session's way to its client.
 *
 * @param loop the connection's event loop
 * @param onLoop runs a task on that loop, at once if it is there already
 * @param isInterrupted whether the client has sent a RESET, or has gone
 * @param sendInPart sends records ahead of a response, and tells when there is room for more
 */
record Link(
    ScheduledExecutorService loop,
    Executor onLoop,
    BooleanSupplier isInterrupted,
    Function<Response, CompletableFuture<Void>> sendInPart) {}
