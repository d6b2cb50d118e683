package org.kithdb.internal.loader.yaml;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.InputFiles;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Reads YAML documents, with no aliases and no repeated keys, into {@link Yaml} values. */
public final class YamlReader {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_DEPTH = 32;

  private final Path file;
  private final Parser parser;

  private YamlReader(Path file, Parser parser) {
    this.file = file;
    this.parser = parser;
  }

  /** The one document of a file, unless the file is empty. */
  public static Optional<Yaml> read(Path file) throws IOException {
    return parse(file, YamlReader::onlyDocument);
  }

  /** Every document of a file. */
  public static List<Yaml> readAll(Path file) throws IOException {
    return parse(file, YamlReader::documents);
  }

  private static <T> T parse(Path file, Function<YamlReader, T> stream) throws IOException {
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_CHARACTERS);
    String text = text(file);
    try {
      var reader = new YamlReader(file, new ParserImpl(new StreamReader(text), options));
      reader.skip(Event.ID.StreamStart);
      return stream.apply(reader);
    } catch (MarkedYAMLException e) {
      throw new SchemaException(
          "%s:%d: this is not valid YAML: %s. Indent with spaces, and quote text that holds symbols."
              .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem()));
    } catch (ReaderException e) {
      long line = text.substring(0, text.indexOf(e.getCodePoint()) + 1).lines().count();
      throw new SchemaException(
          "%s:%d: YAML does not allow the character U+%04X. Remove it."
              .formatted(file, line, e.getCodePoint()));
    }
  }

  private static String text(Path file) throws IOException {
    try (Reader in = InputFiles.lines(file)) {
      var text = new StringWriter();
      if (IOUtils.copyLarge(in, text, 0, MAX_CHARACTERS) == MAX_CHARACTERS) {
        throw new SchemaException(
            "%s: a YAML file must be under %,d characters. Is this a file of data?"
                .formatted(file, MAX_CHARACTERS));
      }
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new SchemaException(file + ": this is not UTF-8 text. Save it as UTF-8.");
    }
  }

  private Optional<Yaml> onlyDocument() {
    Optional<Yaml> root = skip(Event.ID.DocumentStart) ? Optional.of(document()) : Optional.empty();
    if (!skip(Event.ID.StreamEnd)) {
      throw fault(place(), "a second document starts here. Remove the \"---\" and join the two.");
    }
    return root;
  }

  private List<Yaml> documents() {
    List<Yaml> roots = new ArrayList<>();
    while (skip(Event.ID.DocumentStart)) {
      roots.add(document());
    }
    return roots;
  }

  private Yaml document() {
    Yaml root = value(place(), 0);
    skip(Event.ID.DocumentEnd);
    return root;
  }

  private Yaml value(String place, int depth) {
    Event start = next();
    if (start instanceof ScalarEvent scalar) {
      return new Yaml(place, scalar.getValue());
    }
    if (depth == MAX_DEPTH) {
      throw fault(place, "this is nested over " + MAX_DEPTH + " deep. Check the brackets.");
    }
    return start instanceof MappingStartEvent
        ? new Yaml(place, mapping(depth + 1))
        : new Yaml(place, sequence(depth + 1));
  }

  private Yaml.Mapping mapping(int depth) {
    Map<String, Yaml> members = new LinkedHashMap<>();
    while (!skip(Event.ID.MappingEnd)) {
      String place = place();
      if (!(next() instanceof ScalarEvent scalar)) {
        throw fault(place, "a key must be text. Quote it if it holds brackets.");
      }
      String key = scalar.getValue();
      if (members.put(key, value(place, depth)) != null) {
        throw fault(
            place,
            "\"%s\" is given twice. Keep one, or start a new entry with \"-\".".formatted(key));
      }
    }
    return new Yaml.Mapping(members);
  }

  private Yaml.Sequence sequence(int depth) {
    List<Yaml> items = new ArrayList<>();
    while (!skip(Event.ID.SequenceEnd)) {
      items.add(value(place(), depth));
    }
    return new Yaml.Sequence(items);
  }

  /** The start of a key or a value. */
  private Event next() {
    String place = place();
    Event event = parser.getEvent();
    if (event instanceof AliasEvent) {
      throw fault(place, "aliases are not supported. Write the value out, or quote the \"*\".");
    }
    if ((event instanceof ScalarEvent scalar && scalar.getTag() != null)
        || (event instanceof CollectionStartEvent collection && collection.getTag() != null)) {
      throw fault(place, "tags are not supported. Remove the tag, or quote the \"!\".");
    }
    return event;
  }

  private boolean skip(Event.ID kind) {
    boolean found = parser.checkEvent(kind);
    if (found) {
      parser.getEvent();
    }
    return found;
  }

  /** The file and line of what comes next. */
  private String place() {
    return file + ":" + (parser.peekEvent().getStartMark().getLine() + 1);
  }

  private static SchemaException fault(String place, String problem) {
    return new SchemaException(place + ": " + problem);
  }
}
