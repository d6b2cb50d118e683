package org.kithdb.internal.loader.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.kithdb.internal.graph.CsvFiles;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.Format;

/** Lends the importer's reader to LOAD CSV. */
public final class CsvReading implements CsvFiles {
  @Override
  public Cursor open(Path file, char separator) {
    return new DelimitedFile(file, new Format(Format.Syntax.CSV, separator, UTF_8, 0)).cursor();
  }
}
