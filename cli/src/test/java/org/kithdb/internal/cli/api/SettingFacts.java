package org.kithdb.internal.cli.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.cli.Kith;

/** The keys of a sample configuration, set or commented out, each of which the server must know. */
final class SettingFacts {
  private SettingFacts() {}

  static List<String> of(String sample, Path folder) throws IOException {
    JsonNode settings =
        new YAMLMapper().readTree(sample.replaceAll("(?m)^( *)#(?=( {2})*\\w+:)", "$1"));
    List<String> lines = new ArrayList<>();
    for (String key : keys("", settings)) {
      requireKnown(key, folder);
      lines.add(key + ": is a setting");
    }
    return lines;
  }

  private static List<String> keys(String prefix, JsonNode section) {
    List<String> keys = new ArrayList<>();
    for (var entry : section.properties()) {
      String key = prefix + entry.getKey();
      keys.addAll(entry.getValue().isObject() ? keys(key + ".", entry.getValue()) : List.of(key));
    }
    return keys;
  }

  /** No setting takes a list, so the complaint tells a known key, and no server starts. */
  private static void requireKnown(String key, Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("server.yaml"), key.replace(".", ":\n  ") + ": []");
    var said = new StringWriter();
    var out = new PrintWriter(said);
    Kith.run(out, out, "serve", folder.resolve("db").toString(), "--config", file.toString());
    assertThat(said.toString()).contains(key + " needs one value");
  }
}
