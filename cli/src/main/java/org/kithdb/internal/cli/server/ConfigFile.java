package org.kithdb.internal.cli.server;

import static org.kithdb.internal.cli.command.TimeConverter.time;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cli.command.Sizes;
import org.kithdb.internal.cluster.MutualTls;
import org.kithdb.internal.cluster.Peer;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.internal.loader.yaml.YamlReader;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.TypeConversionException;

/** Reads a server's options from YAML. {@code config/server.yaml} shows every setting. */
final class ConfigFile {
  private static final List<String> SECTIONS = List.of("tls", "clusterTls", "limits");
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

  private final Path file;
  private final ServerOptions options = new ServerOptions();
  private final Map<String, Consumer<String>> settings = new LinkedHashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<String, Path> pemFiles = new HashMap<>();
  private final MemberOptions member;

  private ConfigFile(Path file, MemberOptions member) {
    this.member = member;
    this.file = file;
    settings.put("host", options::host);
    settings.put("port", text -> options.port(number(text, 0, 0xFFFF)));
    settings.put("boltPort", text -> boltPort(options, text));
    settings.put("plugins", text -> options.plugins(file.resolveSibling(text)));
    settings.put("backups", text -> options.backups(file.resolveSibling(text)));
    settings.put("imports", text -> options.imports(file.resolveSibling(text)));
    settings.put(
        "importHosts",
        text -> Stream.of(text.split(",", -1)).map(String::strip).forEach(options::importHost));
    settings.put("member", text -> member.member = text);
    settings.put("cluster", text -> member.cluster = members(text));
    settings.put("clusterListen", text -> member.listen = text);
    settings.put("advertisedHost", text -> member.advertisedHost = text);
    for (String name :
        List.of(
            "tls.certificate",
            "tls.key",
            "clusterTls.certificate",
            "clusterTls.key",
            "clusterTls.trusted")) {
      settings.put(name, text -> pemFiles.put(name, file.resolveSibling(text)));
    }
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

  /** Returns the server's options, and leaves those of a cluster in {@code member}. */
  static ServerOptions read(Path file, MemberOptions member) throws IOException {
    if (Files.isDirectory(file)) {
      throw new KithException(file + " is a folder. --config names a YAML file.");
    }
    var config = new ConfigFile(file, member);
    YamlReader.readAll(file).forEach(document -> config.section(document, ""));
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

  private void section(Yaml section, String prefix) {
    if (!section.isMapping()) {
      throw section.fault("expected settings, each as \"name: value\" on a line of its own.");
    }
    section.members().forEach((word, value) -> member(prefix + word, word, value));
  }

  private void member(String name, String lastWord, Yaml value) {
    Consumer<String> setting = settings.get(name);
    if (setting == null && !SECTIONS.contains(name)) {
      throw value.fault("there is no setting \"%s\".%s", name, near(name, lastWord));
    }
    if (!seen.add(name)) {
      throw value.fault("%s is set twice. Keep one.", name);
    }
    if (setting != null) {
      set(name, setting, value);
    } else if (!isBlank(value)) {
      section(value, name + ".");
    }
  }

  private static void set(String name, Consumer<String> setting, Yaml value) {
    if (!(value.content() instanceof String text) || isBlank(value)) {
      throw value.fault("%s needs one value.", name);
    }
    try {
      setting.accept(text);
    } catch (TypeConversionException | InvalidPathException e) {
      throw value.fault("%s: %s", name, String.valueOf(e.getMessage()));
    }
  }

  private ServerOptions finish() {
    if (has("tls")) {
      String needs = "both a certificate and a key";
      options.tls(pemFile("tls", "certificate", needs), pemFile("tls", "key", needs));
    }
    if (has("clusterTls")) {
      String needs = "a certificate, a key and trusted";
      member.tls =
          new MutualTls(
              pemFile("clusterTls", "certificate", needs),
              pemFile("clusterTls", "key", needs),
              pemFile("clusterTls", "trusted", needs));
    }
    try {
      return options.check();
    } catch (KithException e) {
      throw new KithException(file + ": " + e.getMessage(), e);
    }
  }

  private boolean has(String section) {
    return seen.stream().anyMatch(name -> name.equals(section) || name.startsWith(section + "."));
  }

  private Path pemFile(String section, String name, String needs) {
    Path found = pemFiles.get(section + "." + name);
    if (found == null) {
      throw new KithException("%s: %s needs %s.".formatted(file, section, needs));
    }
    return found;
  }

  private static String members(String text) {
    try {
      var _ = Peer.parseAll(text);
      return text;
    } catch (KithException e) {
      throw new TypeConversionException(e.getMessage());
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

  private static boolean isBlank(Yaml value) {
    return value.content() instanceof String text && (text.isBlank() || NULLS.contains(text));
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
