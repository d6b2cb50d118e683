package org.kithdb.internal.cypher.load;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.QueryException;

/**
 * What LOAD CSV may read: the files in one folder, and the URLs of some hosts.
 *
 * @param hosts each a name, which allows the usual ports, or a name with a colon and a port
 */
public record ImportPolicy(@Nullable Path folder, Set<String> hosts) {
  public static final ImportPolicy NOTHING = new ImportPolicy(null, Set.of());

  /** The file that a path or a {@code file:} URL names, with its links resolved. */
  Path file(String source) {
    if (folder == null) {
      throw refusal(
          source,
          "no folder is open to LOAD CSV. Name one: imports in the server's configuration, or Cypher.withImports in Java.");
    }
    try {
      Path root = folder.toRealPath();
      Path named = root.resolve(relativePath(source)).normalize();
      if (named.startsWith(root)) {
        Path file = named.toRealPath();
        if (file.startsWith(root) && Files.isRegularFile(file)) {
          return file;
        }
      }
    } catch (IOException | IllegalArgumentException _) {
      // One answer for every cause, so that none tells what lies outside the folder.
    }
    throw refusal(
        source, "the import folder has no such file. Put it there, and name it as file:///NAME.");
  }

  private static String relativePath(String source) {
    String scheme = "file:";
    if (!source.regionMatches(true, 0, scheme, 0, scheme.length())) {
      return source;
    }
    String path = source.substring(scheme.length()).replaceFirst("^/+", "");
    return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  void requireAllowed(URI url, String source) {
    String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
    if (!Set.of("http", "https").contains(scheme) || url.getHost() == null) {
      throw refusal(source, "only file:, http: and https: URLs can be read.");
    }
    int usualPort = scheme.equals("https") ? 443 : 80;
    int port = url.getPort() < 0 ? usualPort : url.getPort();
    String host = url.getHost() + (port == usualPort ? "" : ":" + port);
    if (hosts.stream()
        .noneMatch(
            it -> it.equalsIgnoreCase(host) || it.equalsIgnoreCase(url.getHost() + ":" + port))) {
      throw refusal(
          source,
          "the host %s is not allowed. Add it to importHosts in the server's configuration, or to --import-host."
              .formatted(host));
    }
  }

  static QueryException refusal(String source, String why) {
    return failure("LOAD CSV cannot read %.300s: %s".formatted(source, why));
  }

  static QueryException failure(String message) {
    return new QueryException(QueryException.Kind.ARGUMENT, "ExternalResourceFailed", message);
  }
}
