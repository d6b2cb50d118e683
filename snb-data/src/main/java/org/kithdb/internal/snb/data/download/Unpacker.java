package org.kithdb.internal.snb.data.download;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.loader.Progress;

/**
 * Takes the wanted files out of a {@code .tar.zst} or a {@code .zip}. It creates only plain files,
 * below one folder, with default permissions.
 *
 * <p>An {@link IOException} is the archive's fault, and an {@link UncheckedIOException} the disk's.
 */
final class Unpacker {
  /** LDBC's archives expand less than tenfold. */
  private static final int MAX_EXPANSION = 100;

  private static final long ALWAYS_ALLOWED_BYTES = 16 << 20;
  private static final int MAX_ENTRIES = 1_000_000;
  private static final int MAX_NAME_LENGTH = 1000;
  private static final Pattern ESCAPE = Pattern.compile("^/|\\\\|(^|/)\\.\\.(/|$)");

  private final Archive archive;
  private final Path file;
  private final Path folder;
  private final Progress progress;
  private final long maxBytes;
  private final Set<String> written = new HashSet<>();
  private int entries;
  private long expandedBytes;

  Unpacker(Archive archive, Path file, Path folder, Progress progress) throws IOException {
    this.archive = archive;
    this.file = file;
    this.folder = folder;
    this.progress = progress;
    maxBytes = Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * Files.size(file));
  }

  void run() throws IOException {
    if (archive.name().endsWith(".zip")) {
      unzip();
    } else {
      untar();
    }
    for (String part : archive.parts()) {
      if (!Files.exists(folder.resolve(part))) {
        throw new IOException("it holds nothing for " + part);
      }
    }
  }

  private void untar() throws IOException {
    try (InputStream expanded = bounded(InputFiles.open(file, progress));
        var tar = new TarArchiveInputStream(expanded)) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        byte kind = entry.getLinkFlag();
        boolean plain = kind == TarConstants.LF_NORMAL || kind == TarConstants.LF_OLDNORM;
        if (entry.isSparse() || !(plain || kind == TarConstants.LF_DIR)) {
          throw new IOException(entry.getName() + " is neither a plain file nor a folder");
        }
        extract(entry.getName(), tar);
      }
      // Zstandard's checksum follows the end of the tar.
      expanded.transferTo(OutputStream.nullOutputStream());
    }
  }

  /**
   * Goes by the zip's directory, since a stream of entries just ends where one is damaged. {@link
   * ZipFile} knows nothing of links, and verifies no checksum.
   */
  private void unzip() throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        try (var content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          extract(entry.getName(), bounded(content));
          if (content.getChecksum().getValue() != entry.getCrc()) {
            throw new IOException(entry.getName() + " fails its checksum");
          }
        }
        progress.advance(entry.getCompressedSize());
      }
    }
  }

  private void extract(String name, InputStream content) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("it has over %,d entries".formatted(MAX_ENTRIES));
    }
    if (name.length() > MAX_NAME_LENGTH) {
      throw new IOException("a name in it has over %,d characters".formatted(MAX_NAME_LENGTH));
    }
    if (ESCAPE.matcher(name).find()) {
      throw new IOException(name + " leads out of the folder");
    }
    Optional<String> place = archive.placeOf(name);
    if (place.isPresent() && !written.add(place.get())) {
      throw new IOException("it holds " + place.get() + " twice");
    }
    try (OutputStream out = place.map(this::create).orElseGet(OutputStream::nullOutputStream)) {
      content.transferTo(out);
    }
  }

  private OutputStream create(String place) {
    Path target = folder.resolve(place);
    try {
      Files.createDirectories(target.resolveSibling(""));
      return new ProxyOutputStream(Files.newOutputStream(target, CREATE_NEW)) {
        @Override
        protected void handleIOException(IOException e) {
          throw new UncheckedIOException(e);
        }
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream bounded(InputStream expanded) {
    return new ProxyInputStream(expanded) {
      @Override
      protected void afterRead(int bytes) throws IOException {
        expandedBytes += Math.max(0, bytes);
        if (expandedBytes > maxBytes) {
          throw new IOException("it expands to over " + MAX_EXPANSION + " times its size");
        }
      }
    };
  }
}
