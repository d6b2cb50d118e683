package org.kithdb.internal.snb.data;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.InputFiles;

/** Lists the folders of a data set. */
final class Folder {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private Folder() {}

  static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new KithException(
          "%s: cannot list this folder (%s). Check its permissions.".formatted(folder, e), e);
    }
  }

  /**
   * The files whose plain names match a regular expression, in the order of the numbers in them. A
   * file that is there both plain and compressed counts once.
   */
  static List<Path> files(Path folder, String plainNames) {
    Pattern pattern = Pattern.compile(plainNames);
    return entries(folder).stream()
        .map(InputFiles::plainName)
        .filter(file -> pattern.matcher(name(file)).matches())
        .distinct()
        .sorted(Comparator.comparing(Folder::withPaddedNumbers))
        .flatMap(file -> InputFiles.find(file).stream())
        .toList();
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  private static String withPaddedNumbers(Path file) {
    return NUMBER
        .matcher(name(file))
        .replaceAll(number -> "%020d".formatted(new BigInteger(number.group())));
  }
}
