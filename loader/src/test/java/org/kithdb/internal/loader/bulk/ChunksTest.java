package org.kithdb.internal.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunksTest {
  @ParameterizedTest
  @ValueSource(ints = {-3, -2, -1, 0, 1, 3 * Chunks.SIZE})
  void aLineEndIsNeverSplitAndNothingIsLost(int beyondChunk) throws IOException {
    String text = "a".repeat(Chunks.SIZE + beyondChunk) + "\r\n" + "é|b\r\n".repeat(99_000) + "c";
    var chunks =
        new Chunks(
            new ByteArrayInputStream(text.getBytes(UTF_8)), Format.unquoted('|'), Chunks.SIZE);

    List<String> parts = new ArrayList<>();
    for (ByteBuffer chunk; (chunk = chunks.next()) != null; ) {
      parts.add(UTF_8.decode(chunk).toString());
    }

    assertThat(String.join("", parts)).isEqualTo(text);
    assertThat(parts.subList(0, parts.size() - 1)).isNotEmpty().allMatch(p -> p.endsWith("\r\n"));
  }

  @Test
  void anEndlessLineIsRefused() {
    var chunks =
        new Chunks(
            new InfiniteCircularInputStream(new byte[] {'a'}), Format.unquoted('|'), Chunks.SIZE);

    assertThatThrownBy(chunks::next).isInstanceOf(Chunks.LongLineException.class);
  }
}
