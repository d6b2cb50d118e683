package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.InputFiles;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads one YAML document, with no aliases and no repeated keys, into {@link Yaml} values. */
final class YamlReader {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_DEPTH = 32;

  private final Path file;
  private final YAMLParser parser;

  private YamlReader(Path file, YAMLParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static Yaml read(Path file) throws IOException {
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_CHARACTERS);
    YAMLFactory factory =
        YAMLFactory.builder()
            .loaderOptions(options)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();
    try (YAMLParser parser = factory.createParser(text(file))) {
      return new YamlReader(file, parser).document();
    }
  }

  private static String text(Path file) throws IOException {
    try (Reader in = InputFiles.lines(file)) {
      var text = new StringWriter();
      if (IOUtils.copyLarge(in, text, 0, MAX_CHARACTERS) == MAX_CHARACTERS) {
        throw new SchemaException(
            "%s: a schema file must be under %,d characters. Is this a file of data?"
                .formatted(file, MAX_CHARACTERS));
      }
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new SchemaException(file + ": this is not UTF-8 text. Save it as UTF-8.");
    }
  }

  private Yaml document() throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw new SchemaException(file + ": the file is empty. Start it with \"nodes:\".");
      }
      Yaml root = value(place());
      if (parser.nextToken() != null) {
        throw fault("a second document starts here. Remove the \"---\" and join the two.");
      }
      return root;
    } catch (JsonProcessingException e) {
      int line = parser.currentLocation().getLineNr();
      String problem = e.getOriginalMessage();
      if (e.getCause() instanceof MarkedYAMLException marked) {
        line = marked.getProblemMark().getLine() + 1;
        problem = marked.getProblem();
      }
      throw new SchemaException(
          "%s:%d: this is not valid YAML: %s. Indent with spaces, and quote text that holds symbols."
              .formatted(file, line, problem));
    }
  }

  private Yaml value(String place) throws IOException {
    if (parser.isCurrentAlias()) {
      throw fault("aliases are not supported. Write the value out, or quote the \"*\".");
    }
    if (parser.getTypeId() != null) {
      throw fault("tags are not supported. Remove the tag, or quote the \"!\".");
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> new Yaml(place, mapping());
      case START_ARRAY -> new Yaml(place, sequence());
      default -> new Yaml(place, parser.getText());
    };
  }

  private Yaml.Mapping mapping() throws IOException {
    Map<String, Yaml> members = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      String place = place();
      if (members.containsKey(key)) {
        throw fault(
            "\"%s\" is given twice. Keep one, or start a new entry with \"-\".".formatted(key));
      }
      parser.nextToken();
      members.put(key, value(place));
    }
    return new Yaml.Mapping(members);
  }

  private Yaml.Sequence sequence() throws IOException {
    List<Yaml> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(place()));
    }
    return new Yaml.Sequence(items);
  }

  private String place() {
    return file + ":" + parser.currentTokenLocation().getLineNr();
  }

  private SchemaException fault(String problem) {
    return new SchemaException(place() + ": " + problem);
  }
}
