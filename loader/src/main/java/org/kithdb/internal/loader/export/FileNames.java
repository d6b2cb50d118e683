package org.kithdb.internal.loader.export;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives labels file names that are safe, and distinct even where case and accents are folded. */
final class FileNames {
  /** At four bytes each, well within the 255 of common file systems. */
  private static final int MAX_CHARACTERS = 50;

  private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

  private final CharsetEncoder platform =
      Charset.forName(System.getProperty("native.encoding")).newEncoder();
  private final Map<String, Integer> uses = new HashMap<>();

  /** A name, without an extension, that this has not given before. */
  String next(String label) {
    var safe = new StringBuilder();
    label
        .codePoints()
        .limit(MAX_CHARACTERS)
        .forEach(c -> safe.appendCodePoint(isSafe(c) ? c : '_'));
    if (WINDOWS_DEVICE.matcher(safe).matches()) {
      safe.append('_');
    }
    String folded =
        Normalizer.normalize(safe, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .toUpperCase(Locale.ROOT);
    int use = uses.merge(folded, 1, Integer::sum);
    // A hyphen is not safe, so no other label's name can end like this.
    return use == 1 ? safe.toString() : safe + "-" + use;
  }

  boolean isSafe(int character) {
    return Character.isLetterOrDigit(character)
        && platform.canEncode(Character.toString(character));
  }
}
