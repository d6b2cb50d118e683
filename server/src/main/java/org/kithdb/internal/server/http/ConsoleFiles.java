package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.webjars.WebJarVersionLocator;

/**
 * The console's files and those of its libraries, read from the class path once. Nothing else on it
 * can be named.
 */
final class ConsoleFiles {
  private static final String FOLDER = "/org/kithdb/internal/server/console/";
  private static final String PAGE = "index.html";

  private static final Pattern PATH =
      Pattern.compile(
          "/console/(?:lib/(?<library>[\\w-]+)/)?(?<file>(?:[a-z]+/)?[\\w-]+(?:\\.\\w+){0,2}\\.(?<suffix>[a-z]+))");

  private static final Pattern IMPORT_MAP =
      Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "mjs", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  record Asset(String type, ByteBuf bytes, String policy) {
    FullHttpResponse response() {
      FullHttpResponse response = Responses.of(type, bytes.retainedDuplicate());
      response.headers().set(HttpHeaderNames.CONTENT_SECURITY_POLICY, policy);
      return response;
    }
  }

  private final Map<String, Asset> byResource = new ConcurrentHashMap<>();
  private final WebJarVersionLocator webJars = new WebJarVersionLocator();
  private final String importMap;
  private final String policy;

  ConsoleFiles() {
    Matcher script = IMPORT_MAP.matcher(new String(requireNonNull(read(FOLDER + PAGE)), UTF_8));
    // A browser hashes a script after it has made all line endings alike.
    importMap = script.results().findFirst().orElseThrow().group(1).replace("\r\n", "\n");
    policy = Responses.policyAllowing(importMap);
  }

  Optional<Asset> find(String path) {
    Matcher match = PATH.matcher(path.equals("/") ? "/console/" + PAGE : path);
    String type = match.matches() ? TYPES.get(match.group("suffix")) : null;
    String resource = type == null ? null : resource(match.group("library"), match.group("file"));
    return type == null || resource == null
        ? Optional.empty()
        : Optional.ofNullable(byResource.computeIfAbsent(resource, _ -> load(resource, type)));
  }

  private @Nullable String resource(@Nullable String library, String file) {
    if (library == null) {
      return FOLDER + file;
    }
    String found =
        importMap.contains("/console/lib/" + library + "/")
            ? webJars.fullPath(library, file)
            : null;
    return found == null ? null : "/" + found;
  }

  private @Nullable Asset load(String resource, String type) {
    byte[] bytes = read(resource);
    return bytes == null ? null : new Asset(type, Unpooled.wrappedBuffer(bytes), policy);
  }

  private static byte @Nullable [] read(String resource) {
    try (InputStream in = ConsoleFiles.class.getResourceAsStream(resource)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
