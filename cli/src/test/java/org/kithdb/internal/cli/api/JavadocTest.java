package org.kithdb.internal.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs doclint on the public packages. As a compiler flag it could not ask for a comment without
 * also asking for a tag on every parameter and result.
 */
class JavadocTest {
  private static final String MISSING_TAG = "no @(param|return|throws).*";

  @TempDir Path folder;

  @Test
  void publicApiHasSoundJavadoc() throws IOException {
    Path root = Path.of(System.getProperty("kith.root"));
    List<Path> api = new ArrayList<>();
    try (Stream<Path> modules = Files.list(root)) {
      for (Path sources : modules.map(it -> it.resolve("src/main/java/org/kithdb")).toList()) {
        if (Files.isDirectory(sources)) {
          try (Stream<Path> files = Files.walk(sources)) {
            files
                .filter(file -> file.toString().endsWith(".java"))
                .filter(file -> !file.startsWith(sources.resolve("internal")))
                .forEach(api::add);
          }
        }
      }
    }
    assertThat(api)
        .map(file -> file.getFileName().toString())
        .contains("Database.java", "KithClient.java");
    assertThat(complaints(api.toArray(Path[]::new))).isEmpty();
  }

  @Test
  void methodWithNoCommentIsCaught() throws IOException {
    String source = "/** A. */ public interface A { int bare(); /** B. */ int told(int x); }";
    assertThat(complaints(Files.writeString(folder.resolve("A.java"), source)))
        .singleElement()
        .asString()
        .contains("no comment");
  }

  private List<String> complaints(Path... sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var found = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of(
            "-Xdoclint:all/protected",
            "-Xmaxwarns",
            "100000",
            "-proc:none",
            "-d",
            folder.toString());
    try (var files = javac.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      javac.getTask(null, files, found, options, null, files.getJavaFileObjects(sources)).call();
    }
    return found.getDiagnostics().stream()
        .filter(complaint -> !complaint.getMessage(Locale.ROOT).matches(MISSING_TAG))
        .map(Object::toString)
        .toList();
  }
}
