package org.kithdb.procedure;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.kithdb.error.KithException;

/**
 * Temporary copies of a folder's jars. A class loader reads a jar for as long as it lives, and
 * fails if the file is overwritten meanwhile.
 */
final class JarCopies implements AutoCloseable {
  private record Jar(Path original, URL copy, Set<String> entries) {}

  private final List<Path> files = new ArrayList<>();
  private final List<Jar> jars = new ArrayList<>();

  private JarCopies() {}

  static JarCopies of(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new KithException(
          "%s is not a folder. Name the folder that holds the plugins' jars.".formatted(folder));
    }
    var copies = new JarCopies();
    try (Stream<Path> listed = Files.list(folder)) {
      for (Path jar : listed.filter(JarCopies::isJar).sorted().toList()) {
        copies.add(jar);
      }
      return copies;
    } catch (IOException e) {
      copies.close();
      throw new KithException("The plugins in %s could not be read: %s".formatted(folder, e), e);
    } catch (RuntimeException e) {
      copies.close();
      throw e;
    }
  }

  boolean isEmpty() {
    return jars.isEmpty();
  }

  URLClassLoader open(ClassLoader parent) {
    URL[] urls = jars.stream().map(Jar::copy).toArray(URL[]::new);
    return new URLClassLoader(PluginFailure.LOADER_NAME, urls, parent);
  }

  /** The original jars that have this entry. */
  List<Path> holding(String entry) {
    return jars.stream().filter(jar -> jar.entries().contains(entry)).map(Jar::original).toList();
  }

  @Override
  public void close() {
    // A copy that cannot be deleted is left to the system's cleaning of temporary files.
    files.forEach(file -> file.toFile().delete());
  }

  /** Hidden files are not jars: macOS leaves a {@code ._name.jar} beside each. */
  private static boolean isJar(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".jar") && !name.startsWith(".");
  }

  private void add(Path original) throws IOException {
    Path copy = Files.createTempFile("kith-plugin", ".jar");
    files.add(copy);
    try (var out = Files.newOutputStream(copy)) {
      Files.copy(original, out);
    }
    // A class loader skips a damaged jar without a word.
    try (var zip = new ZipFile(copy.toFile())) {
      Set<String> entries = zip.stream().map(ZipEntry::getName).collect(Collectors.toSet());
      jars.add(new Jar(original, copy.toUri().toURL(), entries));
    } catch (ZipException e) {
      throw new KithException(
          "%s is not a jar (%s). Build or copy it again.".formatted(original, e.getMessage()), e);
    }
  }
}
