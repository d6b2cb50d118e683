package org.kithdb.internal.snb.data.generator;

/** A person as someone's friend, or as a forum's member, since a time. */
record Tie(Person person, long since) {}
