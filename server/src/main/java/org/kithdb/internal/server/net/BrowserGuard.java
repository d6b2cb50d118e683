package org.kithdb.internal.server.net;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/** Keeps another site's page from calling the server through its visitor's browser. */
public final class BrowserGuard {
  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");

  private BrowserGuard() {}

  /** Refuses a request that another site may have caused. */
  public static void check(HttpHeaders headers, boolean hasUsers, boolean overTls) {
    requireOrigin(headers, overTls, List.of(host(headers, hasUsers)));
  }

  /**
   * As {@link #check}, for a port that has no pages itself. The server's are on {@code httpPort}.
   */
  public static void checkBeside(
      int httpPort, HttpHeaders headers, boolean hasUsers, boolean overTls) {
    String host = host(headers, hasUsers);
    // An origin leaves out the port that its scheme implies.
    String port = httpPort == (overTls ? 443 : 80) ? "" : ":" + httpPort;
    requireOrigin(headers, overTls, List.of(host, withoutPort(host) + port));
  }

  /** The name or the address in a Host header. */
  public static String withoutPort(String host) {
    return PORT.matcher(host).replaceFirst("");
  }

  private static String host(HttpHeaders headers, boolean hasUsers) {
    List<String> hosts = headers.getAll(HttpHeaderNames.HOST);
    if (hosts.size() != 1) {
      throw new CallException(ErrorCode.BAD_REQUEST, "A request needs exactly one Host header.");
    }
    // A site can point its own name at 127.0.0.1, which would make its pages same-origin.
    if (!hasUsers && !isLoopback(withoutPort(hosts.getFirst()))) {
      throw new CallException(
          ErrorCode.FORBIDDEN,
          "With no users, the server answers only to localhost and to loopback addresses.");
    }
    return hosts.getFirst();
  }

  private static void requireOrigin(HttpHeaders headers, boolean overTls, List<String> hosts) {
    for (String origin : headers.getAll(HttpHeaderNames.ORIGIN)) {
      if (hosts.stream().noneMatch(host -> isOriginOf(host, origin, overTls))) {
        throw new CallException(
            ErrorCode.FORBIDDEN, "Pages of other origins cannot call this server.");
      }
    }
  }

  /** A proxy in front of a plain server may speak TLS for it. */
  private static boolean isOriginOf(String host, String origin, boolean overTls) {
    return origin.equalsIgnoreCase("https://" + host)
        || (!overTls && origin.equalsIgnoreCase("http://" + host));
  }

  private static boolean isLoopback(String name) {
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(name);
    return literal == null ? name.equalsIgnoreCase("localhost") : literal.isLoopbackAddress();
  }
}
