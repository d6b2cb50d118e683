package org.kithdb.internal.cli.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code --nodes} or {@code --edges}: {@code [NAME=[SOURCE,TARGET,]]FILE[,FILE]...}.
 * Text that names a file is that file, whatever commas or equals signs it holds.
 */
record FilesArgument(
    @Nullable String name, @Nullable String source, @Nullable String target, String files) {
  static FilesArgument parse(String text, boolean ofEdges) {
    int equals = isFile(text) || isFile(text.split(",", -1)[0]) ? -1 : text.indexOf('=');
    String name = equals < 0 ? null : text.substring(0, equals);
    String rest = text.substring(equals + 1);
    String[] words = rest.split(",", 3);
    boolean hasTables =
        ofEdges && words.length == 3 && !isFile(rest) && !isFile(words[0]) && !isFile(words[1]);
    if ("".equals(name) || List.of(rest.split(",", -1)).contains("")) {
      throw new IllegalArgumentException(
          "'%s' lacks a part. Write %s."
              .formatted(text, ofEdges ? "--edges TYPE=SOURCE,TARGET,FILE" : "--nodes LABEL=FILE"));
    }
    if (rest.equals("-") || rest.endsWith(",-")) {
      throw new IllegalArgumentException(
          "An import reads twice, so it cannot read standard input. Save that to a file.");
    }
    return hasTables
        ? new FilesArgument(name, words[0].strip(), words[1].strip(), words[2])
        : new FilesArgument(name, null, null, rest);
  }

  Path[] paths() {
    List<String> names = isFile(files) ? List.of(files) : List.of(files.split(",", -1));
    return names.stream().map(Path::of).toArray(Path[]::new);
  }

  private static boolean isFile(String text) {
    return Files.isRegularFile(Path.of(text));
  }
}
