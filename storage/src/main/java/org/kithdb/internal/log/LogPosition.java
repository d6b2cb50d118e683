package org.kithdb.internal.log;

/** A boundary between frames: a segment's sequence number and a byte offset in its file. */
public record LogPosition(long segment, long offset) {}
