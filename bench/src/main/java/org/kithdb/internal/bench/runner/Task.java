package org.kithdb.internal.bench.runner;

/** What the {@link Dispatcher} hands to a worker: a complex read, or a stream's next update. */
sealed interface Task permits ComplexRead, Lane {}
