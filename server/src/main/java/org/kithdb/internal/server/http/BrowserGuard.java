package org.kithdb.internal.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/** Keeps another site's page from calling the server through its visitor's browser. */
final class BrowserGuard {
  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");

  private BrowserGuard() {}

  /** Refuses a request that another site may have caused. */
  static void check(HttpHeaders headers, boolean hasUsers, boolean overTls) {
    List<String> hosts = headers.getAll(HttpHeaderNames.HOST);
    if (hosts.size() != 1) {
      throw new CallException(ErrorCode.BAD_REQUEST, "A request needs exactly one Host header.");
    }
    String host = hosts.getFirst();
    // A site can point its own name at 127.0.0.1, which would make its pages same-origin.
    if (!hasUsers && !isLoopback(PORT.matcher(host).replaceFirst(""))) {
      throw new CallException(
          ErrorCode.FORBIDDEN,
          "With no users, the server answers only to localhost and to loopback addresses.");
    }
    for (String origin : headers.getAll(HttpHeaderNames.ORIGIN)) {
      // A proxy in front of a plain server may speak TLS for it.
      if (!origin.equalsIgnoreCase("https://" + host)
          && (overTls || !origin.equalsIgnoreCase("http://" + host))) {
        throw new CallException(
            ErrorCode.FORBIDDEN, "Pages of other origins cannot call this server.");
      }
    }
  }

  /** Whether a body has the type that no form can send, and no script without asking first. */
  static boolean isJson(HttpRequest head) {
    CharSequence type = HttpUtil.getMimeType(head);
    return type != null
        && HttpHeaderValues.APPLICATION_JSON.contentEqualsIgnoreCase(type.toString().strip());
  }

  private static boolean isLoopback(String name) {
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(name);
    return literal == null ? name.equalsIgnoreCase("localhost") : literal.isLoopbackAddress();
  }
}
