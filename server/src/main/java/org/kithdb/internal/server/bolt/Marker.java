package org.kithdb.internal.server.bolt;

/**
 * The first byte of a PackStream value. A byte from -16 to 127 is that integer. A tiny marker holds
 * a size in its low four bits. An 8-bit marker is followed by those for 16 and 32 bits, and for
 * integers 64.
 */
final class Marker {
  static final int TINY_STRING = 0x80;
  static final int TINY_LIST = 0x90;
  static final int TINY_MAP = 0xA0;
  static final int TINY_STRUCTURE = 0xB0;
  static final int NULL = 0xC0;
  static final int FLOAT = 0xC1;
  static final int FALSE = 0xC2;
  static final int TRUE = 0xC3;
  static final int INT_8 = 0xC8;
  static final int BYTES_8 = 0xCC;
  static final int STRING_8 = 0xD0;
  static final int LIST_8 = 0xD4;
  static final int MAP_8 = 0xD8;

  static final int LEAST_TINY_INT = -16;
  static final int MOST_TINY_SIZE = 0x0F;

  private Marker() {}
}
