package org.kithdb.internal.cypher.load;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.kithdb.ReadTx;

/** A URL's content in a temporary file, which is removed when this is closed. */
final class Download implements AutoCloseable {
  private static final long MOST_BYTES = 16L << 30;
  private static final int MOST_REDIRECTS = 5;
  private static final int PATIENCE_MILLIS = 20_000;
  private static final int BUFFER_BYTES = 1 << 16;

  final Path file;

  private Download(Path file) {
    this.file = file;
  }

  /** Fetches it. Each redirect must be allowed too. */
  static Download of(String source, ImportPolicy policy, ReadTx tx) {
    try {
      URI url = URI.create(source);
      for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        policy.requireAllowed(url, source);
        var connection = (HttpURLConnection) url.toURL().openConnection();
        try {
          connection.setInstanceFollowRedirects(false);
          connection.setConnectTimeout(PATIENCE_MILLIS);
          connection.setReadTimeout(PATIENCE_MILLIS);
          int status = connection.getResponseCode();
          String next = connection.getHeaderField("Location");
          if (status == HttpURLConnection.HTTP_OK) {
            return save(connection, URI.create(source), tx);
          }
          if (status / 100 != 3 || next == null) {
            throw ImportPolicy.refusal(source, "its server answered with status " + status + ".");
          }
          url = url.resolve(next);
        } finally {
          connection.disconnect();
        }
      }
      throw ImportPolicy.refusal(source, "its server redirects too often.");
    } catch (IOException | IllegalArgumentException e) {
      throw ImportPolicy.refusal(source, "%s. Check the URL.".formatted(e.getMessage()));
    }
  }

  private static Download save(HttpURLConnection connection, URI url, ReadTx tx)
      throws IOException {
    String path = String.valueOf(url.getPath());
    String suffix = path.endsWith(".gz") ? ".gz" : path.endsWith(".zst") ? ".zst" : ".csv";
    var download = new Download(Files.createTempFile("kith-download", suffix));
    try (InputStream in = connection.getInputStream();
        OutputStream out = Files.newOutputStream(download.file)) {
      long most = Math.min(MOST_BYTES, Files.getFileStore(download.file).getUsableSpace() / 2);
      byte[] buffer = new byte[BUFFER_BYTES];
      long total = 0;
      for (int read; (read = in.read(buffer)) >= 0; out.write(buffer, 0, read)) {
        // Throws once the transaction is cancelled.
        tx.commitNumber();
        total += read;
        if (total > most) {
          throw new IOException("it is larger than %,d MiB".formatted(most >> 20));
        }
      }
      if (total < connection.getContentLengthLong()) {
        throw new IOException("the transfer was cut short");
      }
      return download;
    } catch (IOException | RuntimeException e) {
      download.close();
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException _) {
      // It lies among the temporary files, and the statement has its rows.
    }
  }
}
