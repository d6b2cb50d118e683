package org.kithdb.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.error.KithException;

class PluginsTest {
  private static final String GREET = "return List.of(new Row(Library.text()))";

  @TempDir Path folder;
  @TempDir Path scratch;

  @Test
  void loadedPluginOutlivesTheReplacementOfItsJar() throws IOException {
    pack(compile("Hello", "", GREET, "old"), "hello.jar");
    try (Plugins before = load();
        Database database = Database.inMemory()) {
      pack(compile("Hello", "", GREET, "newer"), "hello.jar");
      try (Plugins after = load()) {
        assertThat(greet(after, database)).hasToString("[Row[text=newer]]");
      }
      assertThat(greet(before, database)).hasToString("[Row[text=old]]");
    }
  }

  @Test
  void procedureThatThrowsIsNamedAndChangesNothing() throws IOException {
    String body = "tx.createNode(\"City\", Map.of()); throw new AssertionError(\"no\")";
    pack(compile("Hello", "", body, ""), "hello.jar");
    try (Plugins plugins = load();
        Database database = Database.inMemory()) {
      assertThatThrownBy(() -> greet(plugins, database))
          .isInstanceOf(KithException.class)
          .hasMessage("The procedure greet failed: java.lang.AssertionError: no (Hello.java:8)");
      assertThat(database.schema().tables()).isEmpty();
    }
  }

  @Test
  void providerThatThrowsIsNamedWithItsJar() throws IOException {
    pack(compile("Hello", "Integer.parseInt(\"x\")", GREET, ""), "hello.jar");
    assertRefused("Hello in " + folder.resolve("hello.jar"), "NumberFormat", "(Hello.java:6)");
  }

  @Test
  void missingClassIsNamed() throws IOException {
    Path classes = compile("Hello", "Library.text()", GREET, "");
    Files.delete(classes.resolve("Library.class"));
    pack(classes, "hello.jar");
    assertRefused("hello.jar", "it needs the class Library");

    Files.delete(classes.resolve("Hello.class"));
    pack(classes, "hello.jar");
    assertRefused("Provider Hello not found", "META-INF/services");
  }

  @Test
  void clashNamesBothJars() throws IOException {
    Path classes = compile("Hello", "", GREET, "");
    pack(classes, "a.jar");
    pack(classes, "b.jar");
    assertRefused("a.jar and", "b.jar both hold Hello");

    pack(compile("Howdy", "", GREET, ""), "b.jar");
    assertRefused("b.jar provides a second procedure named greet", "a.jar. Rename");
  }

  @Test
  void whatIsNoPluginIsRefused() throws IOException {
    assertThatThrownBy(() -> Plugins.load(folder.resolve("absent"), getClass().getClassLoader()))
        .hasMessageContaining("absent is not a folder");

    Files.writeString(folder.resolve("bad.jar"), "<html>");
    assertRefused("bad.jar is not a jar");

    pack(scratch, "bad.jar");
    assertRefused("No jar in", "META-INF/services");
  }

  @Test
  void folderWithNoJarsAddsNothing() throws IOException {
    Files.writeString(folder.resolve("._hello.jar"), "attributes");
    try (Plugins plugins = load()) {
      assertThat(plugins.procedures().all())
          .hasSameSizeAs(Procedures.load(getClass().getClassLoader()).all());
    }
  }

  private Plugins load() {
    return Plugins.load(folder, getClass().getClassLoader());
  }

  private void assertRefused(String... parts) {
    assertThatThrownBy(this::load).isInstanceOf(KithException.class).hasMessageContainingAll(parts);
  }

  @SuppressWarnings("unchecked")
  private static List<?> greet(Plugins plugins, Database database) {
    var greet = (Procedure<Nothing, ?>) plugins.procedures().find("greet").orElseThrow();
    return database.prepare(greet).call(new Nothing());
  }

  private Path compile(String name, String setup, String body, String text) throws IOException {
    Path classes = Files.createTempDirectory(scratch, name);
    Path source = classes.resolve(name + ".java");
    Files.writeString(
        source,
        """
      import java.util.*;
      import org.kithdb.procedure.*;
      public class %s implements ProcedureProvider {
        public record Row(String text) {}
        public List<Procedure<?, ?>> procedures() {
          %s;
          return List.of(new Procedure.Write<>("greet", "", Nothing.class, Row.class,
              schema -> (tx, none) -> { %s; }));
        }
      }
      class Library { static String text() { return "%s"; } }
      """
            .formatted(name, setup, body, text));
    run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve(ProcedureProvider.class.getName()), name);
    return classes;
  }

  /** Overwrites the jar in place, as {@code cp} does. */
  private void pack(Path classes, String name) throws IOException {
    Path jar = folder.resolve(name + ".new");
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    Files.write(folder.resolve(name), Files.readAllBytes(jar));
    Files.delete(jar);
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
