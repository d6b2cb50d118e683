package org.kithdb.internal.loader.bulk;

/** Fills {@link Records} from Spark's CSV, whose backslash escapes FastCSV does not read. */
final class SparkSplitter {
  private final Records records;
  private final char separator;
  private final char[] text;
  private final int length;
  private int at;

  /** Escapes are resolved in place, so {@code text} changes. */
  SparkSplitter(Records records, char separator, char[] text, int length) {
    this.records = records;
    this.separator = separator;
    this.text = text;
    this.length = length;
  }

  void split() {
    int line = 0;
    while (at < length) {
      records.begin(line++);
      if (addCells()) {
        records.finishUnlessBlank();
      } else {
        records.fail("a quoted cell does not end with its closing quote");
      }
      skipLine();
    }
    records.begin(line);
  }

  private boolean addCells() {
    while (true) {
      if (!isAt('"')) {
        addPlain();
      } else if (!addQuoted()) {
        return false;
      }
      if (!isAt(separator)) {
        return endsLine(at);
      }
      at++;
    }
  }

  private void addPlain() {
    int end = at;
    while (!endsLine(end) && text[end] != separator) {
      end++;
    }
    records.add(text, at, end - at, Cell.Form.PLAIN);
    at = end;
  }

  private boolean addQuoted() {
    int start = ++at;
    int end = start;
    while (!endsLine(at) && text[at] != '"') {
      char c = text[at++];
      text[end++] = c == '\\' && (isAt('"') || isAt('\\')) ? text[at++] : c;
    }
    records.add(text, start, end - start, Cell.Form.QUOTED);
    return skip('"');
  }

  private void skipLine() {
    while (!endsLine(at)) {
      at++;
    }
    skip('\r');
    skip('\n');
  }

  private boolean skip(char c) {
    boolean found = isAt(c);
    at += found ? 1 : 0;
    return found;
  }

  private boolean isAt(char c) {
    return at < length && text[at] == c;
  }

  private boolean endsLine(int index) {
    return index == length || text[index] == '\n' || text[index] == '\r';
  }
}
