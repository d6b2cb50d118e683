package org.kithdb.internal.cli.cypher;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.RowFormat;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;

/** Runs the statements and commands of a script or a shell, up to the first that fails. */
final class Interpreter {
  static final List<String> COMMANDS =
      List.of(":begin", ":commit", ":exit", ":help", ":param", ":quit", ":rollback");

  private static final Pattern COMMAND = Pattern.compile("(:\\w*)(.*?);?", Pattern.DOTALL);
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\$?(\\w+)\\s*=>?(.+)", Pattern.UNICODE_CHARACTER_CLASS);
  private static final String HELP =
      """
      End a statement with a semicolon. Tab completes a name, and Ctrl-C cancels a query.

        :param name => 'Lyon'  Set $name to the value of an expression
        :param {a: 1, b: 2}    Set several parameters
        :param                 List the parameters
        :begin                 Open a transaction
        :commit                Keep its changes
        :rollback              Undo its changes
        :help                  Show this
        :exit                  Leave, as Ctrl-D does

      Try: MATCH (n) RETURN labels(n), count(*);
      """;

  private final Session session;
  private final RowFormat format;
  private final PrintWriter out;
  private final PrintWriter err;

  Interpreter(Session session, RowFormat format, PrintWriter out, PrintWriter err) {
    this.session = session;
    this.format = format;
    this.out = out;
    this.err = err;
  }

  /** Returns false if an entry asked to leave. */
  boolean run(List<Entry> entries) throws IOException {
    for (Entry entry : entries) {
      try {
        if (!entry.isCommand()) {
          statement(entry.text());
        } else if (!command(entry.text())) {
          return false;
        }
      } catch (KithException failure) {
        throw entry.locate(failure, entries.size() > 1);
      }
    }
    return true;
  }

  private void statement(String text) throws IOException {
    var printer = new ResultPrinter(format, out, err);
    QuerySummary summary;
    try {
      summary = session.run(text, printer::print);
    } catch (RuntimeException | Error failure) {
      printer.breakOff();
      throw failure;
    }
    printer.finish(summary);
  }

  private boolean command(String text) {
    Matcher command = COMMAND.matcher(text);
    String name = command.matches() ? command.group(1) : text;
    if (!COMMANDS.contains(name)) {
      throw new KithException(
          "There is no command \"%s\".%s :help lists them."
              .formatted(name, Suggestion.of(name, COMMANDS)));
    }
    String argument = command.group(2).strip();
    if (!argument.isEmpty() && !name.equals(":param")) {
      throw new KithException("%s must be alone on its line.".formatted(name));
    }
    switch (name) {
      case ":begin" -> session.begin();
      case ":commit" -> session.commit();
      case ":rollback" -> session.rollback();
      case ":param" -> parameter(argument);
      case ":help" -> HELP.lines().forEach(out::println);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void parameter(String argument) {
    Matcher assignment = ASSIGNMENT.matcher(argument);
    if (argument.isEmpty()) {
      out.println(Printable.of(Notation.of(session.parameters)));
    } else if (assignment.matches()) {
      session.parameters.put(assignment.group(1), evaluate(assignment.group(2).strip()));
    } else if (argument.startsWith("{") && evaluate(argument) instanceof Map<?, ?> values) {
      values.forEach((name, value) -> session.parameters.put(String.valueOf(name), value));
    } else {
      throw new KithException("Give a name and a value, as in :param name => 'Lyon'.");
    }
  }

  private @Nullable Object evaluate(String expression) {
    QueryResult result = session.evaluate("RETURN " + expression);
    if (result.columns().size() != 1 || result.rows().size() != 1) {
      throw new KithException("A parameter takes one value. Write a list as [1, 2].");
    }
    return result.rows().getFirst().getFirst();
  }
}
