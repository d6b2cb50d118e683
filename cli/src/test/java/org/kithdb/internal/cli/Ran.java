package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** A command that has run in this process. */
public record Ran(int status, String out, String err) {
  /** Runs {@code kith} with each argument's text. */
  public static Ran kith(Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = Kith.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Ran(status, out.toString(), err.toString());
  }

  /** Asserts a quiet success, and returns the output. */
  public String succeeded() {
    assertThat(err).isEmpty();
    assertThat(status).isZero();
    return out;
  }

  /** Asserts a failure with no stack trace, and returns its message. */
  public String failedWith(int expectedStatus) {
    assertThat(err).startsWith("kith: ").doesNotContain("\tat ", "Exception");
    assertThat(status).as(err).isEqualTo(expectedStatus);
    return err;
  }
}
