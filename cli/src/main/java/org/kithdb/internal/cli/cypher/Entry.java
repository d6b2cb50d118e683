package org.kithdb.internal.cli.cypher;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;
import org.kithdb.internal.cypher.parse.Script;
import org.kithdb.query.QueryException;

/** A statement, or a command such as {@code :begin}, that starts at an offset of the input. */
record Entry(String text, String input, int offset) {
  private static final Pattern COMMAND_LINE = Pattern.compile("^[ \\t]*+(:.*)", Pattern.MULTILINE);

  /** A line that starts with a colon is a command, unless it is inside a statement. */
  static List<Entry> split(String input) {
    List<Entry> entries = new ArrayList<>();
    int start = 0;
    for (Matcher line = COMMAND_LINE.matcher(input); line.find(); ) {
      if (isBetweenStatements(input.substring(start, line.start()))) {
        addStatements(input, start, line.start(), entries);
        entries.add(new Entry(line.group(1).strip(), input, line.start(1)));
        start = line.end();
      }
    }
    addStatements(input, start, input.length(), entries);
    return entries;
  }

  /** Whether the input leaves no statement unfinished. */
  static boolean isComplete(String input) {
    List<Entry> entries = split(input);
    return entries.isEmpty()
        || entries.getLast().isCommand()
        || Script.isComplete(input.substring(entries.getLast().offset));
  }

  private static boolean isBetweenStatements(String before) {
    return Script.isComplete(";" + before);
  }

  private static void addStatements(String input, int from, int to, List<Entry> entries) {
    for (Script.Part part : Script.parts(input.substring(from, to))) {
      entries.add(new Entry(part.text(), input, from + part.offset()));
    }
  }

  boolean isCommand() {
    return text.startsWith(":");
  }

  /** This entry's failure, with its place in the whole input. */
  KithException locate(KithException failure, boolean oneOfMany) {
    int lineStart = input.lastIndexOf('\n', offset) + 1;
    long line = 1 + input.chars().limit(lineStart).filter(c -> c == '\n').count();
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof QueryException at && at.line() > 0) {
      String cause = message.substring(message.indexOf(": ") + 2);
      int indent = at.line() == 1 ? input.codePointCount(lineStart, offset) : 0;
      if (!isCommand()) {
        return new KithException(
            "Line %s, column %s: %s".formatted(line + at.line() - 1, indent + at.column(), cause),
            failure);
      }
      message = cause;
    }
    return new KithException(oneOfMany ? "Line " + line + ": " + message : message, failure);
  }
}
