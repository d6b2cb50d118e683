package org.kithdb.internal.loader.bulk;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.CharArrayReader;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** Fills {@link Records} from delimited text. */
final class CsvSplitter extends CsvCallbackHandler<Records> {
  /** FastCSV heeds a quote only at the start of a cell, where a low surrogate cannot be. */
  private static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

  private final Records records;
  private final Format format;

  CsvSplitter(Records records, Format format) {
    this.records = records;
    this.format = format;
  }

  void split(char[] text, int length) {
    boolean quoting = format.syntax().isCsv();
    // This handler keeps every record to itself, so the first step reads the whole chunk.
    var _ =
        CsvReader.builder()
            .fieldSeparator(format.separator())
            .quoteCharacter(quoting ? '"' : NO_QUOTE)
            .trimWhitespacesAroundQuotes(quoting && hasPaddedQuote(text, length))
            .maxBufferSize(2 * Chunks.LONGEST_LINE)
            .build(this, new CharArrayReader(text, 0, length))
            .iterator()
            .hasNext();
  }

  /** Trimming takes FastCSV's slower parser, which most chunks can do without. */
  private boolean hasPaddedQuote(char[] text, int length) {
    for (int i = 0; i < length; i++) {
      if (text[i] == '"'
          && ((i > 0 && isPadding(text[i - 1])) || (i + 1 < length && isPadding(text[i + 1])))) {
        return true;
      }
    }
    return false;
  }

  private boolean isPadding(char c) {
    return c <= ' ' && c != '\n' && c != '\r' && c != format.separator();
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    records.begin((int) startingLineNumber - 1);
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    if (quoted && format.syntax() == Format.Syntax.SHEET) {
      CellBreaks.restore(new String(buffer, offset, length)).getChars(0, length, buffer, offset);
    }
    boolean guarded =
        format.syntax() == Format.Syntax.GUARDED_CSV
            && Formulas.isGuarded(CharBuffer.wrap(buffer, offset, length));
    int guard = guarded ? 1 : 0;
    records.add(
        buffer, offset + guard, length - guard, quoted ? Cell.Form.QUOTED : Cell.Form.PLAIN);
  }

  @Override
  protected @Nullable Records buildRecord() {
    records.finishUnlessBlank();
    return null;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return records.pendingCells();
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}
}
