package org.kithdb.bench.runner;

import org.kithdb.snb.interactive.Operation;

/** One call of a complex read, due at a simulated time. */
record ComplexRead(long time, Operation operation, Record parameters) implements Task {}
