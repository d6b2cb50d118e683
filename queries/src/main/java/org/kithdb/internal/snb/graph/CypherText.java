package org.kithdb.internal.snb.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The statements in {@code org/kithdb/internal/snb/cypher}. */
public final class CypherText {
  private CypherText() {}

  /** The text of a file, which is named without its extension. */
  public static String of(String name) {
    String resource = "/org/kithdb/internal/snb/cypher/" + name + ".cypher";
    try (InputStream text = CypherText.class.getResourceAsStream(resource)) {
      return new String(requireNonNull(text, resource).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
