package org.kithdb.acid.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.kithdb.Database;
import org.kithdb.internal.disk.SimulatedDisk;

/** A database that a release wrote, and that release's {@link Listing} of it. */
record Fixture(Map<String, byte[]> files, List<String> listing) {
  static final Fixture FORMAT_1 = read("format-1");
  static final Fixture FORMAT_2 = read("format-2");

  private static Fixture read(String name) {
    try (InputStream text = resource(name + ".txt")) {
      return new Fixture(unzip(name), new String(text.readAllBytes(), UTF_8).lines().toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Map<String, byte[]> unzip(String name) throws IOException {
    try (var zip = new ZipInputStream(resource(name + ".zip"))) {
      var files = new TreeMap<String, byte[]>();
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        files.put(entry.getName(), zip.readAllBytes());
      }
      return files;
    }
  }

  private static InputStream resource(String name) {
    return requireNonNull(Fixture.class.getResourceAsStream(name));
  }

  void unpack(Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }

  SimulatedDisk onSimulatedDisk() {
    var disk = new SimulatedDisk();
    files.forEach(disk::setContent);
    return disk;
  }

  /** Format 1 listed each declaration that had an effect, and so a table once for each addition. */
  void assertHeldBy(Database database) {
    List<String> found = database.read(Listing::of);
    assertThat(rowsIn(found)).containsExactlyElementsOf(rowsIn(listing));
    assertThat(schemaIn(found)).containsExactlyInAnyOrderElementsOf(schemaIn(listing));
  }

  private static List<String> rowsIn(List<String> lines) {
    return lines.stream()
        .dropWhile(line -> !line.startsWith("table "))
        // A copy cuts off the dead rows at a table's end.
        .map(line -> line.startsWith("table ") ? line.replaceFirst(" of \\d+$", "") : line)
        .toList();
  }

  /** A line for each table, column, label and other declaration. */
  private static Set<String> schemaIn(List<String> lines) {
    var facts = new TreeSet<String>();
    for (String line : lines.subList(0, lines.size() - rowsIn(lines).size())) {
      if (line.startsWith("nodes ") || line.startsWith("edges ")) {
        List<String> words = List.of(line.split("[ ,\\[\\]]+"));
        int heading = line.startsWith("nodes ") ? 2 : 5;
        String table = String.join(" ", words.subList(0, heading));
        facts.add(table);
        words.stream()
            .skip(heading)
            .filter(word -> !word.equals("keyless") && !word.equals(Listing.UNLABELLED))
            .forEach(word -> facts.add(table + " " + word));
      } else {
        facts.add(line);
      }
    }
    return facts;
  }
}
