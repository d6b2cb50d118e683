package org.kithdb.internal.cli.cypher;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.kithdb.internal.cli.command.Failures;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.RowFormat;

/** Reads statements from a terminal until it is told to leave. No failure ends it. */
final class Shell {
  private final Session session;
  private final Terminal terminal;
  private final PrintWriter out;
  private final Interpreter interpreter;
  private final LineReader reader;

  /** JLine makes the history file readable by its owner alone. */
  Shell(Session session, RowFormat format, Terminal terminal, Path history) {
    this.session = session;
    this.terminal = terminal;
    out = terminal.writer();
    interpreter = new Interpreter(session, format, out, out);
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(Shell::parse)
            .completer(new Completion(session))
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            // Otherwise ! and \ would mean what they do in a Unix shell.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
            .build();
  }

  void run() {
    out.println(Printable.of(session.open()));
    out.println("End a statement with a semicolon. :help has more, and :exit leaves.");
    // While it reads a line, JLine puts its own handler in the place of this one.
    terminal.handle(Terminal.Signal.INT, _ -> session.cancel());
    while (readAndRun()) {
      out.flush();
    }
    if (session.inTransaction()) {
      out.println("The open transaction was rolled back.");
    }
    out.flush();
  }

  private boolean readAndRun() {
    String input;
    try {
      input = reader.readLine(session.inTransaction() ? "kith*> " : "kith> ");
    } catch (UserInterruptException _) {
      return true;
    } catch (EndOfFileException _) {
      return false;
    }
    session.resume();
    try {
      return interpreter.run(Entry.split(input));
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      Failures.report(failure, out);
      return true;
    }
  }

  private static ParsedLine parse(String input, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !Entry.isComplete(input)) {
      throw new EOFError(-1, -1, "The statement goes on.");
    }
    return Completion.Word.before(input, cursor);
  }
}
