package org.kithdb.internal.loader.transcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.internal.loader.bulk.Line;

/** Decodes XML. The JDK's parser would, but it prints each fault of encoding to standard error. */
final class XmlText {
  private static final int HEAD_BYTES = 1024;
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([^\"'>]*)");

  private XmlText() {}

  /** Reading bytes that are not in the file's encoding throws. */
  static Reader decode(Path file, InputStream bytes) throws IOException {
    var whole = new PushbackInputStream(bytes, HEAD_BYTES);
    byte[] head = whole.readNBytes(HEAD_BYTES);
    whole.unread(head);
    return new InputStreamReader(whole, charset(file, new String(head, ISO_8859_1)).newDecoder());
  }

  private static Charset charset(Path file, String head) {
    if (head.startsWith("þÿ") || head.startsWith("ÿþ")) {
      return UTF_16;
    }
    if (head.startsWith("\0<") || head.startsWith("<\0")) {
      return head.startsWith("<") ? UTF_16LE : UTF_16BE;
    }
    Matcher declared = DECLARED.matcher(head);
    if (!declared.lookingAt()) {
      return UTF_8;
    }
    try {
      return Charset.forName(declared.group(1));
    } catch (IllegalArgumentException _) {
      throw new Line(file, 1)
          .error("no encoding is named " + Line.quote(declared.group(1)), "Save the file as UTF-8");
    }
  }
}
