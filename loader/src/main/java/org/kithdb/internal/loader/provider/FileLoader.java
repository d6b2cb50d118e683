package org.kithdb.internal.loader.provider;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.export.Exporter;
import org.kithdb.internal.loader.importer.ColumnChoices;
import org.kithdb.internal.loader.importer.Importer;
import org.kithdb.internal.loader.importer.Input;
import org.kithdb.internal.loader.importer.Settings;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.ImportReport;
import org.kithdb.loader.LoaderProvider;
import org.kithdb.loader.Progress;

/** Hands the calls of the public package to the importer and the exporter. */
public final class FileLoader implements LoaderProvider {
  @Override
  public ImportReport importInto(Path folder, Request request) throws IOException {
    return importer(request).into(folder, request.options());
  }

  @Override
  public ImportReport importInto(Database database, Request request) throws IOException {
    return importer(request).into(database);
  }

  @Override
  public Export export(ReadTx tx, Path folder, ExportFormat format, Progress progress) {
    return Exporter.write(tx, folder, format, progress);
  }

  private static Importer importer(Request request) throws IOException {
    SchemaFile schema =
        request.schemaFile() == null
            ? new SchemaFile(List.of(), List.of(), List.of())
            : SchemaFile.read(request.schemaFile());
    var options =
        new FileOptions(
            request.delimiter(),
            request.encoding(),
            request.dateOrder(),
            request.decimalComma(),
            false);
    var settings =
        new Settings(
            request.keys(),
            request.ends(),
            request.types(),
            options,
            request.skippedLines(),
            request.nullTexts(),
            request.columns(),
            request.sheets(),
            new ColumnChoices(request.renamed(), request.ignored()),
            request.links(),
            request.merges(),
            request.dayZero(),
            request.keepsAllRows(),
            request.badRowsFile());
    List<Input> inputs = request.sources().stream().map(FileLoader::input).toList();
    return new Importer(schema, inputs, settings, request.progress());
  }

  private static Input input(Source source) {
    return source.holdsEdges()
        ? Input.edges(source.name(), source.from(), source.to(), source.files())
        : Input.nodes(source.name(), source.files());
  }
}
