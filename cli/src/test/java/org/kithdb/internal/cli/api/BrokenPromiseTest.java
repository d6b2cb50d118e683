package org.kithdb.internal.cli.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.procedure.Procedure;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Shows that each check of {@link ReleasedApiTest} can fail. */
class BrokenPromiseTest {
  private static final String GONE = "gone or changed";
  private static final String DEMANDED = "Give each a default";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { public void f() {} }             | class A { void f() {} }
          class A { public void f(int x) {} }        | class A { public void f(long x) {} }
          class A { public void f() {} }             | class A { public void f() throws Exception {} }
          class A { public void f() {} }             | class A { public final void f() {} }
          class A { public static void f() {} }      | class A { public void f() {} }
          class A { protected int x; }               | class A { protected final int x = 1; }
          class A {}                                 | final class A {}
          class A {}                                 | abstract class A {}
          class A implements Cloneable {}            | class A {}
          interface A { int X = 1; }                 | interface A { int X = 2; }
          interface A { Iterable<Long> f(); }        | interface A { Iterable<String> f(); }
          enum A { X, Y }                            | enum A { X }
          record A(int x) {}                         | record A(int x, int y) {}
          record A(int x, int y) {}                  | record A(int y, int x) {}
          """)
  void changedJavaSignatureIsABreak(String before, String after) throws Exception {
    assertBreaks(java(before).lines(), java(after).lines(), GONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"interface A { void f(); }", "interface A extends Runnable {}"})
  void newAbstractMethodIsABreak(String after) throws Exception {
    assertBreaks(java("interface A {}").lines(), java(after).lines(), DEMANDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interface A {}            | interface A { default void f() {} }
          interface A { void f(); } | interface A { default void f() {} }
          enum A { X }              | enum A { X, Y }
          record A(int x) {}        | record A(int x, int y) { public A(int x) { this(x, 0); } }
          """)
  void additionFailsUntilItIsRecorded(String before, String after) throws Exception {
    List<String> released = java(before).lines();
    List<String> today = java(after).lines();
    Promises promises = release(released);
    assertThatThrownBy(() -> promises.check(today)).hasMessageContaining("-Dkith.record");
    promises.record(today);
    promises.check(today);
    assertThat(Files.readAllLines(promises.file())).containsAll(released);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "interface A { Iterable<Hidden> f(); }",
        "interface A { <T extends Hidden> void f(T x); }",
        "class A { protected Hidden[] x; }",
        "class A extends Hidden {}",
        "class A<T extends Hidden> {}"
      })
  void typeThatIsNotApiIsALeak(String source) throws Exception {
    assertThat(java(source).leaks()).isNotEmpty().allMatch(leak -> leak.contains("p.Hidden"));
  }

  @Test
  void lostCommandFlagOrArgumentIsABreak() throws IOException {
    CommandSpec flag = CommandSpec.create().addOption(OptionSpec.builder("--x").build());
    CommandSpec argument =
        CommandSpec.create().addPositional(PositionalParamSpec.builder().build());
    CommandSpec child = CommandSpec.create().addSubcommand("x", CommandSpec.create());
    for (CommandSpec released : List.of(flag, argument, child)) {
      assertBreaks(command(released), command(CommandSpec.create()), GONE);
    }
  }

  @Test
  void newRequiredFlagIsABreak() throws IOException {
    CommandSpec today =
        CommandSpec.create().addOption(OptionSpec.builder("--x").required(true).build());
    assertBreaks(command(CommandSpec.create()), command(today), DEMANDED);
  }

  @Test
  void changedProcedureIsABreak() throws IOException {
    record One(long id) {}
    record Renamed(long key) {}
    record Two(long id, long more) {}
    record Loose(@Nullable Long id) {}
    List<String> released = procedure(One.class, One.class);
    assertBreaks(released, procedure(Renamed.class, One.class), GONE);
    assertBreaks(released, procedure(One.class, Renamed.class), GONE);
    assertBreaks(released, procedure(One.class, Loose.class), GONE);
    assertBreaks(released, procedure(Two.class, One.class), DEMANDED);
  }

  @Test
  void renumberedFrameIsABreak() throws Exception {
    interface Before {
      byte CALL = 2;
    }
    interface After {
      byte CALL = 3;
    }
    assertThat(After.CALL).isNotEqualTo(Before.CALL);
    assertBreaks(RpcFacts.codes("frame", Before.class), RpcFacts.codes("frame", After.class), GONE);
  }

  @Test
  void routeThatIsNotServedIsCaught() {
    try (var http = new HttpFacts()) {
      assertThatThrownBy(() -> http.requireServed("GET", "/v1/gone")).hasMessageContaining("404");
      assertThatThrownBy(() -> http.requireServed("POST", "/health")).hasMessageContaining("405");
    }
  }

  @Test
  void settingThatTheServerDoesNotKnowIsCaught() {
    assertThatThrownBy(() -> SettingFacts.of("limits:\n  #gone: 1\n", folder))
        .hasMessageContaining("no setting");
  }

  /** Recording must refuse it too, and leave the file alone. */
  private void assertBreaks(List<String> released, List<String> today, String why)
      throws IOException {
    Promises promises = release(released);
    String before = Files.readString(promises.file());
    assertThatThrownBy(() -> promises.check(today)).hasMessageContaining(why);
    assertThatThrownBy(() -> promises.record(today)).hasMessageContaining(why);
    assertThat(promises.file()).hasContent(before);
  }

  private Promises release(List<String> lines) throws IOException {
    var promises = new Promises(Files.createTempFile(folder, "released", ".txt"));
    promises.record(lines);
    promises.check(lines);
    return promises;
  }

  private JavaFacts java(String declaration) throws Exception {
    Path classes = Files.createTempDirectory(folder, "classes");
    String source = "package p; public " + declaration + " class Hidden {}";
    String file = Files.writeString(classes.resolve("A.java"), source).toString();
    String out = classes.toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", out, "-d", out, file))
        .isZero();
    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      return new JavaFacts(
          List.of(loader.loadClass("p.A"), loader.loadClass("p.Hidden")), Set.of());
    }
  }

  private static List<String> command(CommandSpec spec) {
    return CommandFacts.of("kith", new CommandLine(spec));
  }

  private static <P extends Record, R extends Record> List<String> procedure(
      Class<P> parameters, Class<R> row) {
    return ProcedureFacts.of(
        new Procedure.Read<>("p", "", parameters, row, _ -> (_, _) -> List.of()));
  }
}
