package org.kithdb.internal.snb.data.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** An entry of an archive that a test makes. The text of a link is its target. */
record Packed(String name, byte kind, String text) {
  static Packed file(String name, String text) {
    return new Packed(name, TarConstants.LF_NORMAL, text);
  }

  static byte[] tar(Packed... entries) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new ZstdOutputStream(bytes).setChecksum(true))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Packed packed : entries) {
        var entry = new TarArchiveEntry(packed.name, packed.kind, true);
        boolean plain = packed.kind == TarConstants.LF_NORMAL;
        byte[] content = plain ? packed.text.getBytes(UTF_8) : new byte[0];
        entry.setSize(content.length);
        entry.setLinkName(plain ? "" : packed.text);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] zip(Packed... entries) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Packed packed : entries) {
        zip.putNextEntry(new ZipEntry(packed.name));
        zip.write(packed.text.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
