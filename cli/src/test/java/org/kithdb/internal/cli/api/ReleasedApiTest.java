package org.kithdb.internal.cli.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.BulkLoad;
import org.kithdb.BulkWriter;
import org.kithdb.Database;
import org.kithdb.Edge;
import org.kithdb.EdgeCursor;
import org.kithdb.Node;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;
import org.kithdb.WriteTx;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.cypher.call.Calls;
import org.kithdb.internal.graph.QueryLanguage;
import org.kithdb.internal.wire.Frame;
import org.kithdb.internal.wire.ValueWriter;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedures;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;
import picocli.CommandLine;

/** Compares the product with the files in {@code api/}, whose README gives the rules. */
class ReleasedApiTest {
  private static final Path ROOT = Path.of(System.getProperty("kith.root"));

  /** Each says so in its Javadoc. Users may implement any other that is not sealed. */
  private static final Set<Class<?>> ONLY_KITH_IMPLEMENTS =
      Set.of(
          BulkLoad.class,
          BulkWriter.class,
          Database.class,
          Edge.class,
          EdgeCursor.class,
          Node.class,
          OpenReadTx.class,
          OpenWriteTx.class,
          ReadTx.class,
          Scratch.class,
          WriteTx.class,
          Adjacency.class,
          Label.class,
          NodeTable.class,
          Property.class,
          Relation.class,
          Schema.class,
          Table.class,
          PreparedProcedure.class,
          QueryLanguage.class);

  @Test
  void javaApiIsKeptAndShowsNothingInternal() throws Exception {
    List<Class<?>> types =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> !location.contains("/org/kithdb/internal/"))
                .importPackages("org.kithdb")
                .stream()
                .<Class<?>>map(JavaClass::reflect)
                .toList();
    var api = new JavaFacts(types, ONLY_KITH_IMPLEMENTS);
    assertThat(api.leaks()).as("Signatures with a type that is not API").isEmpty();
    compare("java.txt", api.lines());
  }

  @Test
  void commandsAreKept() throws IOException {
    compare("commands.txt", CommandFacts.of("kith", new CommandLine(Kith.class)));
  }

  @Test
  void routesAreKept() throws Exception {
    try (var http = new HttpFacts()) {
      compare("http.txt", http.lines());
    }
  }

  @Test
  void settingsAreKept(@TempDir Path folder) throws IOException {
    String sample = Files.readString(ROOT.resolve("config/server.yaml"));
    compare("settings.txt", SettingFacts.of(sample, folder));
  }

  @Test
  void proceduresAreKept() throws IOException {
    List<String> lines = new ArrayList<>();
    Procedures.load(getClass().getClassLoader())
        .all()
        .forEach(it -> lines.addAll(ProcedureFacts.of(it)));
    Calls.builtIn().forEach(it -> lines.addAll(ProcedureFacts.of(it)));
    compare("procedures.txt", lines);
  }

  @Test
  void rpcIsKept() throws Exception {
    List<String> lines = new ArrayList<>(List.of("preface: is %08x".formatted(Frame.PREFACE)));
    lines.addAll(RpcFacts.codes("frame", Frame.class));
    lines.addAll(RpcFacts.codes("value", ValueWriter.class));
    for (ErrorCode code : ErrorCode.values()) {
      lines.add("error %s: is sent by name".formatted(code.name()));
    }
    compare("rpc.txt", lines);
  }

  private static void compare(String file, List<String> today) throws IOException {
    var promises = new Promises(ROOT.resolve("api").resolve(file));
    if (Boolean.getBoolean("kith.record")) {
      promises.record(today);
    } else {
      promises.check(today);
    }
  }
}
