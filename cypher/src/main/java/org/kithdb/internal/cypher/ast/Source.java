package org.kithdb.internal.cypher.ast;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.QueryException;

/** A statement's text, and where in it each part of its tree began. */
public final class Source {
  private static final int SHOWN_EACH_SIDE = 60;

  private final String text;
  private final IdentityHashMap<Object, Integer> offsets = new IdentityHashMap<>();
  private final @Nullable Source base;

  public Source(String text) {
    this(text, null);
  }

  private Source(String text, @Nullable Source base) {
    this.text = text;
    this.base = base;
  }

  /** One that a plan can mark its own parts in, since threads share the statement's. */
  public Source extend() {
    return new Source(text, this);
  }

  private @Nullable Integer offsetOf(Object part) {
    Integer offset = offsets.get(part);
    return offset != null || base == null ? offset : base.offsetOf(part);
  }

  /** Notes that a part begins at an index of the text. */
  public <T> T mark(T part, int offset) {
    offsets.put(part, offset);
    return part;
  }

  /** Gives a part the place of the one that it was made from. */
  public <T> T markLike(T part, Object original) {
    Integer offset = offsetOf(original);
    return offset == null ? part : mark(part, offset);
  }

  /** An error that points at a part, if its place is known. */
  public QueryException error(
      QueryException.Kind kind, String detail, Object part, String message) {
    Integer offset = offsetOf(part);
    return offset == null
        ? new QueryException(kind, detail, message)
        : errorAt(kind, detail, offset, message);
  }

  /** An error that shows its line, with a mark under an index of the text. */
  public QueryException errorAt(
      QueryException.Kind kind, String detail, int offset, String message) {
    int start = text.lastIndexOf('\n', offset - 1) + 1;
    int line = 1 + (int) text.chars().limit(start).filter(c -> c == '\n').count();
    int column = 1 + text.codePointCount(start, offset);
    String before = text.substring(Math.max(start, offset - SHOWN_EACH_SIDE), offset);
    String after =
        text.substring(offset, Math.min(text.length(), offset + SHOWN_EACH_SIDE))
            .lines()
            .findFirst()
            .orElse("");
    String shown = (before + after).replace('\t', ' ');
    String mark = " ".repeat(before.codePointCount(0, before.length())) + "^";
    return new QueryException(
        kind,
        detail,
        "Line " + line + ", column " + column + ": " + message + "\n  " + shown + "\n  " + mark,
        line,
        column);
  }
}
