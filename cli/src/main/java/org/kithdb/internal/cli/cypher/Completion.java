package org.kithdb.internal.cli.cypher;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.kithdb.internal.cli.cypher.Session.NameKind;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cypher.function.Functions;
import org.kithdb.internal.cypher.parse.Script;

/** Offers the names that could stand at the cursor, judging by what comes just before it. */
record Completion(Session session) implements Completer {
  private static final int MOST_NAMES = 1000;

  /** The name, perhaps with dots, that ends at the cursor. */
  record Word(String line, int cursor, String word) implements CompletingParsedLine {
    static Word before(String line, int cursor) {
      int end = Math.min(cursor, line.length());
      int start = end;
      while (start > 0
          && (Character.isLetterOrDigit(line.charAt(start - 1))
              || "_.".indexOf(line.charAt(start - 1)) >= 0)) {
        start--;
      }
      return new Word(line, end, line.substring(start, end));
    }

    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    names(line.line().substring(0, line.cursor() - line.wordCursor()), line.word())
        .filter(name -> name.equals(Printable.of(name)))
        .distinct()
        .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
  }

  private Stream<String> names(String before, String word) {
    if (before.strip().equals(":")) {
      return Interpreter.COMMANDS.stream().map(command -> command.substring(1));
    }
    if (before.endsWith("$")) {
      return session.parameters.keySet().stream().map(Notation::name);
    }
    if (before.stripTrailing().toUpperCase(Locale.ROOT).endsWith("CALL")) {
      return session.names(NameKind.PROCEDURE, word, MOST_NAMES);
    }
    char bracket = openBracket(before);
    if (bracket != '{' && (before.endsWith(":") || before.endsWith("|"))) {
      return known(bracket == '[' ? NameKind.TYPE : NameKind.LABEL, word);
    }
    Stream<String> functions = Functions.names().stream().map(name -> name + "(");
    if (word.contains(".")) {
      String owner = word.substring(0, word.lastIndexOf('.') + 1);
      return Stream.concat(
          known(NameKind.KEY, word.substring(owner.length())).map(key -> owner + key),
          functions.filter(name -> name.startsWith(owner)));
    }
    Stream<String> words = Stream.concat(Script.keywords().stream(), functions);
    return bracket == '{' ? Stream.concat(known(NameKind.KEY, word), words) : words;
  }

  /** The innermost bracket that is not yet closed, or a space. */
  private static char openBracket(String text) {
    int depth = 0;
    for (int i = text.length() - 1; i >= 0; i--) {
      char c = text.charAt(i);
      if (")]}".indexOf(c) >= 0) {
        depth++;
      } else if ("([{".indexOf(c) >= 0 && depth-- == 0) {
        return c;
      }
    }
    return ' ';
  }

  /** The graph's names of one kind that start with what was typed. There may be millions. */
  private Stream<String> known(NameKind kind, String typed) {
    return session.names(kind, typed, MOST_NAMES).map(Notation::name);
  }
}
