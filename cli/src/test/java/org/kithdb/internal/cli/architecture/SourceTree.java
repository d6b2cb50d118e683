package org.kithdb.internal.cli.architecture;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A checkout's modules, read as text. A class path would miss the modules that are built later, or
 * only under a profile.
 */
record SourceTree(List<Pom> poms, List<JavaFile> files) {
  private static final Pattern ARTIFACT = Pattern.compile("<artifactId>(kith-(?!parent)[^<]+)<");
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");
  private static final Pattern CLASS_NAME = Pattern.compile("\\b(org(?:\\.[a-z]\\w*)+)\\.[A-Z*]");
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile(
          "(?s)\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'])'|//[^\\n]*|/\\*.*?\\*/");

  /** A module's folder, its artifact, and those of Kith that its pom names. */
  record Pom(String module, String artifact, List<String> dependencies) {}

  /** A source file of a module's code or tests. */
  record JavaFile(String module, Path path, boolean isTest, String text) {
    String packageName() {
      return matches(PACKAGE, text).findFirst().orElse("");
    }

    /** The text without comments and literals. */
    String code() {
      return COMMENT_OR_LITERAL.matcher(text).replaceAll(" ");
    }

    /** The packages of the classes that the code imports or names in full. */
    Set<String> packagesUsed() {
      return matches(CLASS_NAME, code()).collect(toSet());
    }

    /** The same, counting names in comments and strings too. */
    Set<String> packagesNamed() {
      return matches(CLASS_NAME, text).collect(toSet());
    }
  }

  static SourceTree read(Path root) throws IOException {
    var tree = new SourceTree(new ArrayList<>(), new ArrayList<>());
    for (Path pom : find(root, 3, "pom.xml")) {
      String module = root.relativize(pom.getParent()).toString();
      if (!module.isEmpty()) {
        List<String> artifacts = matches(ARTIFACT, Files.readString(pom)).toList();
        tree.poms.add(new Pom(module, "kith-" + pom.getParent().getFileName(), artifacts));
        tree.addFiles(module, pom.resolveSibling("src/main"), false);
        tree.addFiles(module, pom.resolveSibling("src/test"), true);
      }
    }
    return tree;
  }

  private void addFiles(String module, Path folder, boolean isTest) throws IOException {
    if (Files.isDirectory(folder)) {
      for (Path path : find(folder, Integer.MAX_VALUE, ".java")) {
        files.add(new JavaFile(module, path, isTest, Files.readString(path)));
      }
    }
  }

  private static List<Path> find(Path folder, int depth, String ending) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, depth)) {
      return paths.filter(path -> path.toString().endsWith(ending)).sorted().toList();
    }
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
