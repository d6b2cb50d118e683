package org.kithdb.internal.replay;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Encoder;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.QueryResult;

/** A digest of what a caller was told, to compare with that of another run and keep no rows. */
public final class Answer {
  private static final int LONGEST_KEPT_TEXT = 64;
  private static final int BUFFERED_BYTES = 4096;

  // Each value starts with its tag, and each collection with its size, so no two encode alike.
  private static final int NULL = 0;
  private static final int LONG = 1;
  private static final int TEXT = 2;
  private static final int SEQUENCE = 3;
  private static final int MAP = 4;
  private static final int NODE = 5;
  private static final int EDGE = 6;
  private static final int STORABLE = 7;
  private static final int OTHER = 8;

  /** What is kept of an answer. {@code rows} is how many its caller took, if it stopped early. */
  public record Digest(String hash, long rows) {}

  private final MessageDigest sha = sha256();
  private final Encoder pending = new Encoder();
  private long rows;
  private long wanted = Long.MAX_VALUE;

  /** An answer that takes as many rows as an earlier one did. */
  public static Answer following(Digest earlier) {
    var again = new Answer();
    again.wanted = earlier.rows();
    return again;
  }

  /** Something small and unchanging that equals another's if the two values are the same. */
  public static @Nullable Object fingerprint(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Integer _, Long _, Boolean _, Double _ -> value;
      case String text when text.length() <= LONGEST_KEPT_TEXT -> text;
      default -> {
        var answer = new Answer();
        answer.add(value);
        yield answer.digest();
      }
    };
  }

  /** Adds a row, and returns whether its caller wants more. */
  public boolean addRow(List<@Nullable Object> row) {
    add(row);
    return ++rows < wanted;
  }

  /** Notes that the caller wants no more rows, and so learns nothing of them. */
  public void stop() {
    wanted = rows;
  }

  /** Ends it. */
  public Digest digest() {
    flush();
    return new Digest(Base64.getEncoder().encodeToString(sha.digest()), wanted);
  }

  /** Adds a value of a query, a procedure or a property. */
  public void add(@Nullable Object value) {
    switch (value) {
      case null -> pending.putByte(NULL);
      case Long number -> pending.putByte(LONG).putLong(number);
      case String text -> pending.putByte(TEXT).putString(text);
      case Collection<?> items -> {
        pending.putByte(SEQUENCE).putInt(items.size());
        items.forEach(this::add);
      }
      case int[] numbers -> {
        pending.putByte(SEQUENCE).putInt(numbers.length);
        Arrays.stream(numbers).forEach(number -> add((long) number));
      }
      case Map<?, ?> map -> {
        pending.putByte(MAP).putInt(map.size());
        // By key, since properties come in the order in which the graph first had their names.
        map.entrySet().stream()
            .sorted(Comparator.comparing(entry -> String.valueOf(entry.getKey())))
            .forEach(entry -> addAll(entry.getKey(), entry.getValue()));
      }
      case NodeValue node -> {
        pending.putByte(NODE).putLong(node.id());
        addAll(node.labels(), node.properties());
      }
      case EdgeValue edge -> {
        pending.putByte(EDGE).putLong(edge.id()).putLong(edge.source()).putLong(edge.target());
        addAll(edge.type(), edge.properties());
      }
      case PathValue path -> add(List.of(path.nodes(), path.edges()));
      case QueryResult result -> add(List.of(result.rows(), result.changes()));
      case Object _ when ValueKind.of(value) != null ->
          pending.putByte(STORABLE).putBytes(ValueCodec.encode(value));
      default -> pending.putByte(OTHER).putString(value.toString());
    }
    if (pending.length() >= BUFFERED_BYTES) {
      flush();
    }
  }

  private void addAll(@Nullable Object first, @Nullable Object second) {
    add(first);
    add(second);
  }

  private void flush() {
    sha.update(pending.array(), 0, pending.length());
    pending.clear();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }
}
