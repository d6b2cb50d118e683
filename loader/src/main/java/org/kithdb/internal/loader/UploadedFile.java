package org.kithdb.internal.loader;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;

/** The bytes of an upload, in a temporary file that only its owner can read. */
public final class UploadedFile implements AutoCloseable {
  /** This file, or one that the import derives from it. */
  private static final String TEMPORARY_NAME = "kith-[a-z]+-\\d+\\.csv";

  private final String name;
  private final Path path;
  private final Pattern temporaryPaths;

  private UploadedFile(String name, Path path) {
    this.name = name;
    this.path = path;
    String folder = Pattern.quote(path.getParent() + File.separator);
    temporaryPaths = Pattern.compile("(%s)?%s".formatted(folder, TEMPORARY_NAME));
  }

  /**
   * Saves plain text, and refuses all else, since what is compressed could expand without bound.
   * The name has no part in the path, so it can choose neither a place nor a format.
   */
  public static UploadedFile save(String name, byte[] content) throws IOException {
    if (BinaryFormat.of(Arrays.copyOf(content, Math.min(content.length, BinaryFormat.HEAD_BYTES)))
        .isPresent()) {
      throw new KithException(
          name
              + ": this is compressed, or is not text. Upload it as plain CSV, or give it to 'kith import'.");
    }
    var file = new UploadedFile(name, Files.createTempFile("kith-upload-", ".csv"));
    try {
      Files.write(file.path, content);
      return file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  public Path path() {
    return path;
  }

  /** A message with the upload's own name in place of temporary paths. */
  public String rename(String message) {
    return temporaryPaths.matcher(message).replaceAll(Matcher.quoteReplacement(name));
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }
}
