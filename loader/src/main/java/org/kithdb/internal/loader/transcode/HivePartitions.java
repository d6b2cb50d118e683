package org.kithdb.internal.loader.transcode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Folders such as {@code year=2024}, whose names hold a column that their files leave out. */
public final class HivePartitions {
  private static final Pattern NAME = Pattern.compile("[^=]+=.*");
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d*");
  private static final Pattern UNESCAPED = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private HivePartitions() {}

  public static boolean isPartition(Path folder) {
    return NAME.matcher(String.valueOf(folder.getFileName())).matches();
  }

  /** The columns that the folders between a table's and one of its files stand for. */
  static List<ParquetColumn> columns(Path table, Path file) {
    List<ParquetColumn> columns = new ArrayList<>();
    Path below = table.relativize(file);
    for (int i = 0; i < below.getNameCount() - 1; i++) {
      String[] nameAndValue = below.getName(i).toString().split("=", 2);
      Object value = value(unescape(nameAndValue[1]));
      columns.add(new ParquetColumn.Implied(unescape(nameAndValue[0]), null, _ -> value));
    }
    return columns;
  }

  /** The name gives no type, so the import infers one as it does for JSON. */
  private static @Nullable Object value(String text) {
    if (text.equals(NULL)) {
      return null;
    }
    return WHOLE.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  private static String unescape(String text) {
    return URLDecoder.decode(UNESCAPED.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
