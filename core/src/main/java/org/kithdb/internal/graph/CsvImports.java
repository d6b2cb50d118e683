package org.kithdb.internal.graph;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;

/** How the server finds the importer, through {@link ServiceLoader}. */
public interface CsvImports {
  /** The types that a column can be given. */
  enum ColumnType {
    STRING,
    LONG,
    DOUBLE,
    BOOLEAN,
    DATE,
    DATETIME
  }

  /** How to read a date such as 03/04/2020. */
  enum DateOrder {
    DMY,
    MDY
  }

  /**
   * One file of nodes or of edges. Null leaves a choice to the importer.
   *
   * @param name what messages call the file. It is never taken for a path
   * @param ends the columns of an edge's source and target
   * @param preview whether to do everything but commit
   */
  @SuppressWarnings("ArrayRecordComponent") // Uploads are never compared.
  record Upload(
      String name,
      byte[] content,
      @Nullable String label,
      @Nullable String key,
      @Nullable String type,
      @Nullable String source,
      @Nullable String target,
      @Nullable List<String> ends,
      @Nullable Map<String, ColumnType> types,
      @Nullable String encoding,
      @Nullable String delimiter,
      @Nullable DateOrder dateOrder,
      @Nullable Boolean decimalComma,
      @Nullable Boolean merge,
      @Nullable Boolean preview) {
    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,255}");

    /** Refuses choices that make no sense together. */
    public Upload {
      require(
          NAME.matcher(name).matches(),
          "name must have 1 to 255 characters, and no control character.");
      require(
          label == null
              ? type != null && source != null && target != null && key == null
              : type == null && source == null && target == null && ends == null,
          "For nodes, give a label and perhaps a key. For edges, give a type, a source, a target and perhaps ends.");
      require(
          Stream.of(label, type, source, target).noneMatch(it -> it != null && it.isBlank()),
          "A label or a type cannot be blank.");
      require(
          ends == null || ends.size() == 2,
          "ends must name two columns: the source's, and the target's.");
      require(delimiter == null || delimiter.length() == 1, "delimiter must be one character.");
      require(
          encoding == null || Charset.forName(encoding, null) != null,
          "encoding must name a character set, such as UTF-8 or windows-1252.");
    }

    public boolean isPreview() {
      return Boolean.TRUE.equals(preview);
    }

    private static void require(boolean holds, String message) {
      if (!holds) {
        throw new IllegalArgumentException(message);
      }
    }
  }

  /** The top of a file, as text. */
  record Sample(List<String> header, List<List<String>> rows) {}

  /**
   * What an import did, or would do.
   *
   * @param rows how many nodes or edges it added
   * @param key the nodes' primary key, if they have one
   * @param remarks what it took for granted, and a reader should check
   */
  record Report(
      long rows,
      @Nullable String key,
      List<Census.Typed> columns,
      List<String> remarks,
      Sample sample) {}

  /**
   * Imports a file as one transaction. No message names a temporary file.
   *
   * @param requireLive called often, on any thread, and stops the import by throwing
   * @param beforeCommit may stop it too, for the last time
   */
  Report run(Database database, Upload upload, Runnable requireLive, Runnable beforeCommit)
      throws IOException;
}
