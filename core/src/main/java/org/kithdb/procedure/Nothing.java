package org.kithdb.procedure;

/** The parameters of a procedure that takes none, or the row of one that returns none. */
public record Nothing() {}
