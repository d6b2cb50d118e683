package org.kithdb.internal.loader.bulk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.loader.Progress;

/** How a file becomes lines of text. */
@FunctionalInterface
public interface TextSource {
  /** A file that is text already. */
  TextSource PLAIN = InputFiles::text;

  InputStream open(Path file, Progress progress) throws IOException;
}
