package org.kithdb.internal.cli.server;

import static org.kithdb.internal.cli.command.TimeConverter.time;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cli.command.Sizes;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.TypeConversionException;

/** Reads a server's options from YAML. {@code config/server.yaml} shows every setting. */
final class ConfigFile {
  private static final List<String> SECTIONS = List.of("tls", "limits");

  private final Path file;
  private final ServerOptions options = new ServerOptions();
  private final Map<String, Consumer<String>> settings = new LinkedHashMap<>();
  private final Set<String> seen = new HashSet<>();
  private @Nullable Path certificate;
  private @Nullable Path key;

  private ConfigFile(Path file) {
    this.file = file;
    settings.put("host", options::host);
    settings.put("port", text -> options.port(number(text, 0, 0xFFFF)));
    settings.put("boltPort", text -> boltPort(options, text));
    settings.put("plugins", text -> options.plugins(file.resolveSibling(text)));
    settings.put("backups", text -> options.backups(file.resolveSibling(text)));
    settings.put("tls.certificate", text -> certificate = file.resolveSibling(text));
    settings.put("tls.key", text -> key = file.resolveSibling(text));
    settings.put("limits.requestBytes", text -> options.requestBytes(messageSize(text)));
    settings.put("limits.resultBytes", text -> options.resultBytes(messageSize(text)));
    settings.put("limits.bufferBytes", text -> options.bufferBytes(Sizes.bytes(text)));
    settings.put("limits.queryBytes", text -> options.queryBytes(Sizes.bytes(text)));
    settings.put("limits.connections", text -> options.connections(count(text)));
    settings.put("limits.callsInFlight", text -> options.callsInFlight(count(text)));
    settings.put("limits.transactions", text -> options.transactions(count(text)));
    settings.put("limits.queryTime", text -> options.queryTime(time(text)));
    settings.put("limits.transactionTime", text -> options.transactionTime(time(text)));
    settings.put("limits.stallTime", text -> options.stallTime(time(text)));
  }

  static ServerOptions read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new KithException(file + " is a folder. --config names a YAML file.");
    }
    var config = new ConfigFile(file);
    try (JsonParser yaml = new YAMLFactory().createParser(Files.newInputStream(file))) {
      while (yaml.nextToken() != null) {
        config.section(yaml, "");
      }
    } catch (JsonProcessingException e) {
      throw new KithException("%s is not YAML: %s".formatted(file, e.getOriginalMessage()), e);
    }
    return config.finish();
  }

  /** Takes a port or the word off, from the file or from the command line. */
  static void boltPort(ServerOptions options, String text) {
    if (text.equals("off")) {
      options.withoutBolt();
    } else if (text.matches("\\d+")) {
      options.boltPort(number(text, 0, 0xFFFF));
    } else {
      throw new TypeConversionException("'%s' is neither a port nor off.".formatted(text));
    }
  }

  private void section(JsonParser yaml, String prefix) throws IOException {
    if (yaml.currentToken() != JsonToken.START_OBJECT) {
      throw mistake(yaml, "expected settings, each as \"name: value\" on a line of its own.");
    }
    while (yaml.nextToken() == JsonToken.FIELD_NAME) {
      String name = prefix + yaml.currentName();
      Consumer<String> setting = settings.get(name);
      if (setting == null && !SECTIONS.contains(name)) {
        throw mistake(
            yaml, "there is no setting \"%s\".%s".formatted(name, near(name, yaml.currentName())));
      }
      if (!seen.add(name)) {
        throw mistake(yaml, name + " is set twice. Keep one.");
      }
      yaml.nextToken();
      if (setting != null) {
        value(yaml, name, setting);
      } else if (!isBlank(yaml)) {
        section(yaml, name + ".");
      }
    }
  }

  private void value(JsonParser yaml, String name, Consumer<String> setting) throws IOException {
    if (!yaml.currentToken().isScalarValue() || isBlank(yaml)) {
      throw mistake(yaml, name + " needs one value.");
    }
    try {
      setting.accept(yaml.getText());
    } catch (TypeConversionException | InvalidPathException e) {
      throw mistake(yaml, name + ": " + e.getMessage());
    }
  }

  private ServerOptions finish() {
    if (certificate != null && key != null) {
      options.tls(certificate, key);
    } else if (seen.contains("tls") || certificate != null || key != null) {
      throw new KithException(file + ": tls needs both a certificate and a key.");
    }
    try {
      return options.check();
    } catch (KithException e) {
      throw new KithException(file + ": " + e.getMessage(), e);
    }
  }

  /** A name may be right, and only in the wrong section. */
  private String near(String name, String lastWord) {
    List<String> names = Stream.concat(settings.keySet().stream(), SECTIONS.stream()).toList();
    return names.stream()
        .filter(known -> known.equals(lastWord) || known.endsWith("." + lastWord))
        .findFirst()
        .map(" Did you mean %s?"::formatted)
        .orElseGet(() -> Suggestion.of(name, names));
  }

  private KithException mistake(JsonParser yaml, String message) {
    return new KithException(
        "%s:%s: %s".formatted(file, yaml.currentTokenLocation().getLineNr(), message));
  }

  private static boolean isBlank(JsonParser yaml) throws IOException {
    return yaml.currentToken() == JsonToken.VALUE_NULL || yaml.getText().isBlank();
  }

  private static int count(String text) {
    return number(text, 1, 100_000_000);
  }

  private static int number(String text, int least, int most) {
    int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (number < least || number > most) {
      throw new TypeConversionException(
          "'%s' is not a whole number from %s to %s.".formatted(text, least, most));
    }
    return number;
  }

  private static int messageSize(String text) {
    long bytes = Sizes.bytes(text);
    if (bytes < 1 << 10 || bytes > 1 << 30) {
      throw new TypeConversionException("'%s' is not a size from 1K to 1G.".formatted(text));
    }
    return (int) bytes;
  }
}
