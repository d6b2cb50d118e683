package org.kithdb.internal.snb.data.download;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_PARTIAL;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.kithdb.error.KithException;
import org.kithdb.loader.Progress;

/**
 * Fetches one file over HTTP, going on from where an earlier try stopped. The server's name for the
 * file's version is kept beside the part, so that two versions are never joined.
 */
final class Transfer {
  /** Bounds each read, which {@code java.net.http} cannot do for a body. */
  private static final int SILENCE_MILLIS = 60_000;

  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final int BUFFER_BYTES = 1 << 16;

  private interface Network<T> {
    T call() throws IOException;
  }

  private final URI address;
  private final Path file;
  private final Path part;
  private final Path version;
  private final Progress progress;

  Transfer(URI address, Path file, Progress progress) {
    this.address = address;
    this.file = file;
    this.progress = progress;
    part = file.resolveSibling(file.getFileName() + ".part");
    version = file.resolveSibling(file.getFileName() + ".version");
  }

  void run(String task) throws IOException {
    long held = Files.exists(part) && Files.exists(version) ? Files.size(part) : 0;
    if (!fetchFrom(held, task)) {
      fetchFrom(0, task);
    }
    Files.move(part, file);
    Files.deleteIfExists(version);
  }

  /** Returns false if the server cannot go on from there. */
  private boolean fetchFrom(long held, String task) throws IOException {
    var request = (HttpURLConnection) address.toURL().openConnection();
    request.setConnectTimeout(SILENCE_MILLIS);
    request.setReadTimeout(SILENCE_MILLIS);
    request.setRequestProperty("User-Agent", "kith");
    request.setRequestProperty("Accept", "*/*");
    request.setRequestProperty("Accept-Encoding", "identity");
    if (held > 0) {
      request.setRequestProperty("Range", "bytes=" + held + "-");
      request.setRequestProperty("If-Range", Files.readString(version));
    }
    try {
      int status = overNetwork(request::getResponseCode);
      if (status == HTTP_OK) {
        startAfresh(versionOf(request));
        receive(request, 0, task);
        return true;
      }
      if (held == 0 || (status != HTTP_PARTIAL && status != RANGE_NOT_SATISFIABLE)) {
        throw new KithException(
            "%s: the server answered with status %d. Try later, or name a mirror with --from."
                .formatted(address, status));
      }
      boolean resumes = status == HTTP_PARTIAL && holdsTheRest(request, held);
      if (resumes) {
        receive(request, held, task);
      }
      return resumes;
    } finally {
      request.disconnect();
    }
  }

  /** Some servers honour Range and ignore If-Range, so the version is checked here too. */
  private boolean holdsTheRest(HttpURLConnection response, long held) throws IOException {
    long total = held + response.getContentLengthLong();
    String sent = versionOf(response);
    return ("bytes " + held + "-" + (total - 1) + "/" + total)
            .equals(response.getHeaderField("Content-Range"))
        && (sent.isEmpty() || sent.equals(Files.readString(version)));
  }

  /** What If-Range accepts: a strong entity tag, or a date where there is no tag. Else empty. */
  private static String versionOf(HttpURLConnection response) {
    String tag = response.getHeaderField("ETag");
    if (tag != null) {
      return tag.startsWith("W/") ? "" : tag;
    }
    return Objects.requireNonNullElse(response.getHeaderField("Last-Modified"), "");
  }

  private void startAfresh(String newVersion) throws IOException {
    Files.deleteIfExists(version);
    Files.write(part, new byte[0]);
    if (!newVersion.isEmpty()) {
      Files.writeString(version, newVersion);
    }
  }

  private void receive(HttpURLConnection response, long held, String task) throws IOException {
    long expected = response.getContentLengthLong();
    progress.start(task, Math.max(1, held + expected));
    progress.advance(held);
    try (InputStream in = overNetwork(response::getInputStream);
        OutputStream out = Files.newOutputStream(part, APPEND)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long received = 0;
      for (int n; (n = overNetwork(() -> in.read(buffer))) >= 0; received += n) {
        out.write(buffer, 0, n);
        progress.advance(n);
      }
      if (received < expected) {
        throw stopped("the connection closed early");
      }
    } finally {
      progress.finish();
    }
  }

  /** Tells the network's failures from the disk's. */
  private <T> T overNetwork(Network<T> step) {
    try {
      return step.call();
    } catch (UnknownHostException e) {
      throw stopped("the host is unknown");
    } catch (IOException e) {
      throw stopped(Objects.requireNonNullElse(e.getMessage(), "the connection failed"));
    }
  }

  private KithException stopped(String why) {
    return new KithException(
        "%s: %s. Check the network, and run the same command to resume.".formatted(address, why));
  }
}
