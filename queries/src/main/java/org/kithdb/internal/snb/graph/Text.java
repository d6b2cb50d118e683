package org.kithdb.internal.snb.graph;

import java.util.List;
import java.util.Objects;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.Property;

/** Text as the workload has it: absent text is empty outside the database and null within. */
public final class Text {
  private Text() {}

  public static String read(ReadTx tx, Property property, int row) {
    return Objects.requireNonNullElse(tx.getString(property, row), "");
  }

  @SuppressWarnings("unchecked") // The loader and the updates store only strings in these lists.
  public static List<String> readList(ReadTx tx, Property property, int row) {
    return tx.get(property, row) instanceof List<?> list ? (List<String>) list : List.of();
  }

  /** Sets a property of a new row, which is null so far. */
  public static void write(WriteTx tx, Property property, int row, String text) {
    if (!text.isEmpty()) {
      tx.set(property, row, text);
    }
  }

  /** A number that orders texts as {@link #compare} does, if they differ in their first letters. */
  public static long prefix(String text) {
    long prefix = 0;
    for (int i = 0; i < Math.min(text.length(), Long.BYTES - 1); i++) {
      long letter = Math.min(text.charAt(i), 0xFF);
      prefix |= letter << (Byte.SIZE * (Long.BYTES - 2 - i));
      if (letter == 0xFF) {
        break;
      }
    }
    return prefix;
  }

  /** Compares by code point; {@link String#compareTo} puts U+FFFD after an emoji. */
  public static int compare(String a, String b) {
    if (a.equals(b)) {
      return 0;
    }
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
