package org.kithdb.internal.server.work;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.server.Role;

/**
 * Who makes a call, and from where.
 *
 * @param protocol {@code bolt}, {@code http} or {@code rpc}
 * @param connection tells its connection from the server's others
 */
public record Caller(Login login, String protocol, long connection, SocketAddress address) {
  boolean mayManage(Caller other) {
    return login.role() == Role.ADMIN || login.user().equals(other.login.user());
  }

  String connectionId() {
    return protocol + "-" + connection;
  }

  String clientAddress() {
    return address instanceof InetSocketAddress socket
        ? NetUtil.toSocketAddressString(socket)
        : String.valueOf(address);
  }
}
