package org.kithdb.internal.snb.data.generator;

/** Hears what happens in the network: causes before their effects, but not in order of time. */
interface Events {
  default void person(Person person, Profile profile) {}

  /** Comes before any forum. */
  void friendship(Person person, Tie friend);

  void forum(Forum forum);

  void membership(Forum forum, Tie member);

  void message(Message message);

  void like(Person person, Message message, long time);
}
