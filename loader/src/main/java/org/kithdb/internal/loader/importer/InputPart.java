package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.kithdb.internal.loader.bulk.Batch;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.Turn;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.loader.Progress;

/** One file of an input, whose format and header have been found. */
final class InputPart {
  final Input input;
  final Settings settings;
  final FileOptions options;
  final Path file;
  final Format format;
  final Line headerLine;

  /** How many columns were known from the top of the file. JSON may bring more further down. */
  final int leadingColumns;

  private HeaderLayout layout;
  private Turn lastTurn = Turn.start();

  InputPart(
      Input input, Settings settings, Path file, Format format, Line line, List<String> header) {
    this.input = input;
    this.settings = settings;
    this.options = settings.optionsOf(input);
    this.file = file;
    this.format = format;
    this.headerLine = line;
    this.leadingColumns = header.size();
    this.layout = new HeaderLayout(this, header);
  }

  HeaderLayout layout() {
    return layout;
  }

  boolean isJson() {
    return format.syntax() == Format.Syntax.JSON_LINES;
  }

  long bytes() {
    return file.toFile().length();
  }

  /** Adds the columns of a batch that the header lacked. */
  void widen(HeaderLayout seen) {
    if (seen != layout) {
      var names = Stream.concat(layout.header.stream(), seen.header.stream());
      layout = new HeaderLayout(this, names.distinct().toList());
    }
  }

  /** Runs a task for each batch of rows. */
  void read(Workers workers, Progress progress, BiFunction<HeaderLayout, Batch, Turn.Step> task) {
    HeaderLayout known = layout;
    lastTurn = Turn.start();
    DelimitedFile.Sink sink =
        batch -> {
          HeaderLayout own =
              batch.header().equals(known.header) ? known : new HeaderLayout(this, batch.header());
          Turn turn = lastTurn.next();
          lastTurn = turn;
          return () -> turn.run(() -> task.apply(own, batch));
        };
    new DelimitedFile(file, format).readRows(known.header, sink, workers, progress);
  }
}
