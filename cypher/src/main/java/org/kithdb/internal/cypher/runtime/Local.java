package org.kithdb.internal.cypher.runtime;

import java.util.function.Function;

/** Names state that each run keeps for itself, since threads share a compiled plan. */
public record Local<T>(int index, Function<Frame, T> maker) {}
