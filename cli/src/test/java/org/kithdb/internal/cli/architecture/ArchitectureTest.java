package org.kithdb.internal.cli.architecture;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.cli.architecture.SourceTree.JavaFile;
import org.kithdb.internal.cli.architecture.SourceTree.Pom;

class ArchitectureTest {
  private static final Set<String> SNB_CORNER =
      Set.of("queries", "snb-data", "bench", "bench/jmh", "driver-adapter");
  private static final Set<String> ENGINE = Set.of("values", "storage", "core");
  private static final Pattern SNB_WORD =
      Pattern.compile("Snb|snb|Ldbc|ldbc|[Pp]erson|[Ff]orum|KNOWS");

  /** Has no code, and packs both sides into the archive. */
  private static final String ARCHIVE = "dist";

  /** A database calls procedures, and a procedure takes a transaction. Both are documented. */
  private static final Set<String> FORCED_CYCLE = Set.of("org.kithdb", "org.kithdb.procedure");

  private static SourceTree kith;

  @TempDir Path folder;

  @BeforeAll
  static void readTheCheckout() throws IOException {
    kith = SourceTree.read(Path.of(System.getProperty("kith.root")));
    assertThat(kith.files().stream().map(JavaFile::module).collect(toSet()))
        .containsAll(SNB_CORNER)
        .containsAll(ENGINE);
  }

  @Test
  void nothingOutsideSnbsCornerDependsOnIt() {
    assertThat(usesOfTheCorner(kith)).isEmpty();
  }

  @Test
  void engineKnowsNothingOfSnb() {
    assertThat(
            kith.files().stream()
                .filter(file -> !file.isTest() && ENGINE.contains(file.module()))
                .filter(file -> SNB_WORD.matcher(file.code()).find())
                .map(JavaFile::path))
        .isEmpty();
  }

  @Test
  void packagesFormNoCycle() {
    assertThat(cycles(kith)).containsExactly(FORCED_CYCLE);
  }

  @Test
  void useOfTheCornerIsCaughtInAPomAndByName() throws IOException {
    write("bench/pom.xml", "<artifactId>kith-bench</artifactId>");
    write("bench/src/main/Runner.java", "package org.runner;");
    write("cli/pom.xml", "<artifactId>kith-cli</artifactId> <artifactId>kith-bench</artifactId>");
    write("cli/src/test/Main.java", "package org.main; var type = \"org.runner.Runner\";");

    assertThat(usesOfTheCorner(SourceTree.read(folder)))
        .containsExactly("cli depends on kith-bench", "cli's Main.java names org.runner");
  }

  @Test
  void cycleThroughThreePackagesIsCaught() throws IOException {
    write("core/pom.xml", "");
    write("core/src/main/A.java", "package org.a; import org.b.B;");
    write("core/src/main/B.java", "package org.b; import static org.c.C.ONE;");
    write("core/src/main/C.java", "package org.c; class C { org.a.A a; org.d.D d; }");
    write("core/src/main/D.java", "package org.d; /** See org.a.A. */");

    assertThat(cycles(SourceTree.read(folder))).containsExactly(Set.of("org.a", "org.b", "org.c"));
  }

  private static List<String> usesOfTheCorner(SourceTree tree) {
    Set<String> artifacts =
        tree.poms().stream()
            .filter(pom -> SNB_CORNER.contains(pom.module()))
            .map(Pom::artifact)
            .collect(toSet());
    Set<String> packages =
        tree.files().stream()
            .filter(file -> SNB_CORNER.contains(file.module()))
            .map(JavaFile::packageName)
            .collect(toSet());
    List<String> uses = new ArrayList<>();
    for (Pom pom : tree.poms()) {
      if (!SNB_CORNER.contains(pom.module()) && !pom.module().equals(ARCHIVE)) {
        pom.dependencies().stream()
            .filter(artifacts::contains)
            .forEach(artifact -> uses.add(pom.module() + " depends on " + artifact));
      }
    }
    for (JavaFile file : tree.files()) {
      if (!SNB_CORNER.contains(file.module())) {
        String user = file.module() + "'s " + file.path().getFileName();
        file.packagesNamed().stream()
            .filter(packages::contains)
            .forEach(name -> uses.add(user + " names " + name));
      }
    }
    return uses;
  }

  /** The groups of packages in which each reaches all the others. */
  private static Set<Set<String>> cycles(SourceTree tree) {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (JavaFile file : tree.files()) {
      if (!file.isTest()) {
        uses.computeIfAbsent(file.packageName(), _ -> new TreeSet<>()).addAll(file.packagesUsed());
      }
    }
    return uses.keySet().stream()
        .map(
            name ->
                reachedFrom(name, uses).stream()
                    .filter(other -> reachedFrom(other, uses).contains(name))
                    .collect(toSet()))
        .filter(group -> group.size() > 1)
        .collect(toSet());
  }

  private static Set<String> reachedFrom(String start, Map<String, Set<String>> uses) {
    Set<String> reached = new TreeSet<>();
    for (var next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
      String name = next.remove();
      if (reached.add(name)) {
        next.addAll(uses.getOrDefault(name, Set.of()));
      }
    }
    return reached;
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
