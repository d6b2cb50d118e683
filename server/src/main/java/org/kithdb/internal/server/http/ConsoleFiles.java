package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's files, read from the class path once. Nothing else on it can be named. */
final class ConsoleFiles {
  private static final String FOLDER = "/org/kithdb/internal/server/console/";
  private static final String CYTOSCAPE = "/META-INF/resources/webjars/cytoscape/3.33.1/dist/";
  private static final Pattern PATH =
      Pattern.compile("/console/([a-z0-9-]+(?:\\.min)?\\.([a-z]+))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  record Asset(String type, ByteBuf bytes) {
    FullHttpResponse response() {
      return Responses.of(type, bytes.retainedDuplicate());
    }
  }

  private final Map<String, Asset> byName = new ConcurrentHashMap<>();

  Optional<Asset> find(String path) {
    Matcher match = PATH.matcher(path.equals("/") ? "/console/index.html" : path);
    String type = match.matches() ? TYPES.get(match.group(2)) : null;
    return type == null
        ? Optional.empty()
        : Optional.ofNullable(byName.computeIfAbsent(match.group(1), name -> load(name, type)));
  }

  private static @Nullable Asset load(String name, String type) {
    String folder = name.equals("cytoscape.min.js") ? CYTOSCAPE : FOLDER;
    try (InputStream in = ConsoleFiles.class.getResourceAsStream(folder + name)) {
      return in == null ? null : new Asset(type, Unpooled.wrappedBuffer(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
