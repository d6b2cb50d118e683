package org.kithdb.internal.snb.data.download;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A published archive, and where its files go.
 *
 * @param path its address below the server's root
 * @param wanted matches the entries to keep
 * @param place where such an entry goes in the data set, with {@code $1} for the pattern's group
 * @param parts the files and folders that it adds at the top of the data set
 */
record Archive(String path, Pattern wanted, String place, List<String> parts) {
  /** An archive of entries whose names end as {@code ending} does, below whatever folders. */
  static Archive of(String path, String ending, String place, String... parts) {
    return new Archive(path, Pattern.compile("(?:.*/)?(" + ending + ")"), place, List.of(parts));
  }

  String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  Optional<String> placeOf(String entry) {
    Matcher matcher = wanted.matcher(entry);
    return matcher.matches() ? Optional.of(matcher.replaceFirst(place)) : Optional.empty();
  }
}
