package org.kithdb.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.server.ServerOptions;

class ConfigFileTest {
  @TempDir Path folder;

  @Test
  void exampleStatesTheDefaults() throws IOException {
    assertThat(
            ConfigFile.read(
                Path.of(System.getProperty("kith.root"), "config", "server.yaml"),
                new MemberOptions()))
        .usingRecursiveComparison()
        .isEqualTo(new ServerOptions());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# port: 1", "limits:", "limits: null", "port: 7474~---~limits:"})
  void whatIsLeftOutKeepsItsDefault(String yaml) throws IOException {
    assertThat(ConfigFile.read(write(yaml), new MemberOptions()))
        .usingRecursiveComparison()
        .isEqualTo(new ServerOptions());
  }

  @Test
  void pathsStartFromTheFilesFolder() throws IOException {
    assertThat(
            ConfigFile.read(write("plugins: jars~limits:~  requestBytes: 2K"), new MemberOptions()))
        .hasFieldOrPropertyWithValue("plugins", folder.resolve("jars"))
        .hasFieldOrPropertyWithValue("requestBytes", 2048);
  }

  @Test
  void boltHasAPortOrIsOff() throws IOException {
    assertThat(ConfigFile.read(write("boltPort: 9"), new MemberOptions()))
        .hasFieldOrPropertyWithValue("boltPort", 9);
    assertThat(ConfigFile.read(write("boltPort: off"), new MemberOptions()))
        .hasFieldOrPropertyWithValue("bolt", false);
    assertThat(kith("serve", folder, "--bolt-port", 70_000).failedWith(2)).contains("0 to 65535");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          port: 1~prot: 2             | s.yaml:2: there is no setting "prot". Did you mean port?
          queryTime: 1s               | Did you mean limits.queryTime?
          limits:~  conections: 1     | Did you mean limits.connections?
          limits:~  queryTime: 5      | s.yaml:2: limits.queryTime: '5' is not a time
          limits:~  resultBytes: 4G   | s.yaml:2: limits.resultBytes: '4G' is not a size from
          limits:~  bufferBytes: 1M   | s.yaml: Requests and results
          port: 70000                 | s.yaml:1: port: '70000' is not a whole number
          boltPort: none              | s.yaml:1: boltPort: 'none' is neither a port nor off
          port: 1~port: 2             | s.yaml:2: "port" is given twice
          port: 1~---~port: 2         | s.yaml:3: port is set twice
          host:                       | s.yaml:1: host needs one value
          tls: true                   | s.yaml:1: expected settings
          tls:~  key: k.pem           | needs both
          host: "a                    | s.yaml:1: this is not valid YAML
          """)
  void mistakeIsPointedOut(String yaml, String message) throws IOException {
    assertThat(kith("serve", folder, "--config", write(yaml)).failedWith(1)).contains(message);
  }

  private Path write(String yaml) throws IOException {
    return Files.writeString(folder.resolve("s.yaml"), yaml.replace('~', '\n'));
  }
}
