package org.kithdb.internal.bench.runner;

import org.kithdb.internal.snb.interactive.Operation;

/** One call of a complex read, due at a simulated time. */
record ComplexRead(long time, Operation operation, Record parameters) implements Task {}
