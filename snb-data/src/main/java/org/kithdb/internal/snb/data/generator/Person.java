package org.kithdb.internal.snb.data.generator;

/**
 * What friendships and messages need to know of a person. The rest is the {@link Profile}.
 *
 * @param index the person's place in the {@link Population}
 * @param weight how sociable the person is; the mean is 1
 */
record Person(int index, long created, double weight, int country, int address, String browser) {
  long id() {
    return Timeline.id(created, 41, index);
  }

  String ip() {
    return (1 + (address >>> 25)) + "." + octet(16) + "." + octet(8) + "." + octet(0);
  }

  String language() {
    return Words.LANGUAGES.get(country % Words.LANGUAGES.size());
  }

  private int octet(int shift) {
    return (address >>> shift) & 0xff;
  }
}
