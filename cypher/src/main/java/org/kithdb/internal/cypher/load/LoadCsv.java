package org.kithdb.internal.cypher.load;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.graph.CsvFiles;
import org.kithdb.internal.replay.Tape;

/** Gives the rows of a CSV file as they are read: lists of cells, or maps by the header's names. */
public record LoadCsv(ImportPolicy policy) implements Callable {
  private static final Pattern REMOTE = Pattern.compile("(?i)(?!file:)[a-z][a-z0-9+.-]+://");

  private static final Pattern SEPARATORS = Pattern.compile("[,;\\t]");

  @Override
  public String name() {
    return "LOAD CSV";
  }

  @Override
  public List<Field> parameters() {
    return List.of(
        new Field("FROM", ValueType.STRING, false),
        new Field("WITH HEADERS", ValueType.BOOLEAN, false),
        new Field("FIELDTERMINATOR", ValueType.STRING, false));
  }

  @Override
  public List<Field> columns() {
    return List.of(new Field("row", ValueType.ANY, false));
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public OpenRows call(ReadTx tx, List<@Nullable Object> arguments) {
    // The file may have changed by the time of a replay.
    Tape.cut();
    if (!(arguments.get(0) instanceof String source
        && arguments.get(2) instanceof String separator
        && separator.matches("[^\"\\r\\n]"))) {
      throw ImportPolicy.failure(
          "LOAD CSV needs a file's name or a URL, and a separator that is one plain character.");
    }
    Download download = REMOTE.matcher(source).lookingAt() ? Download.of(source, policy, tx) : null;
    Path file = download == null ? policy.file(source) : download.file;
    return new Rows(
        source, file, download, separator.charAt(0), Objects.equals(arguments.get(1), true));
  }

  private static final class Rows implements OpenRows {
    private final String source;
    private final Path file;
    private final @Nullable Download download;
    private final char separator;
    private final boolean hasHeader;
    private CsvFiles.@Nullable Cursor cursor;

    Rows(String source, Path file, @Nullable Download download, char separator, boolean hasHeader) {
      this.source = source;
      this.file = file;
      this.download = download;
      this.separator = separator;
      this.hasHeader = hasHeader;
    }

    @Override
    public Iterator<List<@Nullable Object>> iterator() {
      CsvFiles files =
          ServiceLoader.load(CsvFiles.class, CsvFiles.class.getClassLoader())
              .findFirst()
              .orElseThrow(
                  () -> ImportPolicy.refusal(source, "kith-loader is not on the class path."));
      CsvFiles.Cursor rows = requireNonNull(reading(() -> files.open(file, separator)));
      cursor = rows;
      List<String> header = hasHeader ? header(reading(rows::next)) : null;
      return new Iterator<>() {
        private @Nullable List<@Nullable String> ahead;

        @Override
        public boolean hasNext() {
          ahead = ahead == null ? reading(rows::next) : ahead;
          return ahead != null;
        }

        @Override
        public List<@Nullable Object> next() {
          List<@Nullable String> cells = hasNext() ? ahead : null;
          ahead = null;
          return row(requireNonNull(cells), header);
        }
      };
    }

    private List<String> header(@Nullable List<@Nullable String> cells) {
      List<String> names =
          cells == null ? List.of() : cells.stream().map(it -> it == null ? "" : it).toList();
      if (names.size() == 1
          && SEPARATORS.matcher(names.getFirst().replace(separator, ' ')).find()) {
        throw fault(
            "the header is one column, \"%.100s\". Name its separator, as in FIELDTERMINATOR ';'"
                .formatted(names.getFirst()));
      }
      Set<String> seen = new HashSet<>();
      for (String name : names) {
        if (!seen.add(name) && !name.isEmpty()) {
          throw fault("two columns are named \"%.100s\". Rename one".formatted(name));
        }
      }
      return names;
    }

    private List<@Nullable Object> row(
        List<@Nullable String> cells, @Nullable List<String> header) {
      if (header == null) {
        return List.of(cells);
      }
      if (cells.stream().skip(header.size()).anyMatch(Objects::nonNull)) {
        throw fault(
            "this row has %s cells, but the header has %s. Quote each cell that holds the separator"
                .formatted(cells.size(), header.size()));
      }
      Map<String, @Nullable String> named = LinkedHashMap.newLinkedHashMap(header.size());
      for (int i = 0; i < header.size(); i++) {
        if (named.put(header.get(i), i < cells.size() ? cells.get(i) : null) != null) {
          throw fault("several columns have no name. Start the file with a header that names them");
        }
      }
      return List.of(named);
    }

    private RuntimeException fault(String what) {
      return ImportPolicy.failure(
          "%s:%s: %s.".formatted(source, requireNonNull(cursor).line(), what));
    }

    /** A message names the file as the statement does, and so gives no path of the server away. */
    private <T> @Nullable T reading(Supplier<@Nullable T> step) {
      try {
        return step.get();
      } catch (KithException e) {
        throw ImportPolicy.failure(String.valueOf(e.getMessage()).replace(file.toString(), source));
      }
    }

    @Override
    public void close() {
      if (cursor != null) {
        cursor.close();
      }
      if (download != null) {
        download.close();
      }
    }
  }
}
