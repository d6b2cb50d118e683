package org.kithdb.internal.snb.data.generator;

import java.util.List;

/** A wall, an album or a group. */
record Forum(long id, String title, long created, Person moderator, List<Integer> tags) {}
