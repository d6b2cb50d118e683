package org.kithdb.internal.loader.provider;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.graph.CsvImports;
import org.kithdb.internal.loader.UploadedFile;
import org.kithdb.internal.loader.importer.ColumnChoices;
import org.kithdb.internal.loader.importer.Input;
import org.kithdb.internal.loader.importer.Settings;
import org.kithdb.internal.loader.importer.SingleFileImport;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.loader.ImportReport;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Type;

/** Lends the importer to a server, for the files that its clients upload. */
public final class CsvImporting implements CsvImports {
  private static final int SAMPLE_ROWS = 10;

  /** The importer reports its progress often, which is the chance to stop it. */
  private record Polling(Runnable requireLive) implements Progress {
    @Override
    public void start(String task, long total) {
      requireLive.run();
    }

    @Override
    public void advance(long amount) {
      requireLive.run();
    }

    @Override
    public void finish() {}
  }

  @Override
  public Report run(Database database, Upload upload, Runnable requireLive, Runnable beforeCommit)
      throws IOException {
    try (var file = UploadedFile.save(upload.name(), upload.content())) {
      Input input = input(upload, file.path());
      var job =
          new SingleFileImport(
              input, settings(upload, requireNonNull(input.name())), new Polling(requireLive));
      try {
        Sample sample = job.sample(SAMPLE_ROWS);
        ImportReport done =
            job.into(
                database,
                () -> {
                  beforeCommit.run();
                  return !upload.isPreview();
                });
        return report(done, input.holdsEdges(), file, sample);
      } catch (KithException e) {
        String message = String.valueOf(e.getMessage());
        String renamed = file.rename(message);
        throw renamed.equals(message) ? e : new KithException(renamed);
      }
    }
  }

  private static Input input(Upload upload, Path file) {
    return upload.label() != null
        ? Input.nodes(upload.label(), List.of(file))
        : Input.edges(upload.type(), upload.source(), upload.target(), List.of(file));
  }

  private static Settings settings(Upload upload, String labelOrType) {
    Map<String, Type> types = new LinkedHashMap<>();
    if (upload.types() != null) {
      upload.types().forEach((column, type) -> types.put(column, Type.valueOf(type.name())));
    }
    var options =
        new FileOptions(
            upload.delimiter() == null ? null : upload.delimiter().charAt(0),
            upload.encoding() == null ? null : Charset.forName(upload.encoding()),
            switch (upload.dateOrder()) {
              case null -> null;
              case DMY -> org.kithdb.loader.DateOrder.DMY;
              case MDY -> org.kithdb.loader.DateOrder.MDY;
            },
            upload.decimalComma(),
            false);
    return new Settings(
        upload.key() == null ? Map.of() : Map.of(labelOrType, upload.key()),
        upload.ends() == null ? Map.of() : Map.of(labelOrType, upload.ends()),
        types,
        options,
        /* skippedLines= */ null,
        /* nullTexts= */ List.of(),
        /* columns= */ Map.of(),
        /* sheets= */ Map.of(),
        new ColumnChoices(Map.of(), Set.of()),
        /* links= */ List.of(),
        Boolean.TRUE.equals(upload.merge()),
        /* dayZero= */ null,
        /* keepsAllRows= */ false,
        /* badRowsFile= */ null);
  }

  /** Leaves out the nodes that a file of edges implies. A remark tells of those. */
  private static Report report(
      ImportReport done, boolean holdsEdges, UploadedFile file, Sample sample) {
    List<ImportReport.Table> tables =
        done.tables().stream().filter(table -> table.holdsEdges() == holdsEdges).toList();
    return new Report(
        tables.stream().mapToLong(ImportReport.Table::rows).sum(),
        tables.stream()
            .map(ImportReport.Table::key)
            .filter(key -> !key.isEmpty())
            .findFirst()
            .orElse(null),
        tables.stream()
            .flatMap(table -> table.columns().stream())
            .map(it -> new Census.Typed(it.name(), it.type().name().toLowerCase(Locale.ROOT)))
            .distinct()
            .toList(),
        done.remarks().stream().map(file::rename).toList(),
        sample);
  }
}
